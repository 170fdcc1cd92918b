//! The commands of GTP, and the game that they act on. A command that fails changes nothing.

use std::path::Path;
use std::str::FromStr;

use itertools::Itertools;
use yosekit::analysis::{Analysis, Analyst, Doubt, Grade};
use yosekit::board::{Colour, Game, Point, Position, Record, Rules, Size};
use yosekit::{Control, Error, ErrorKind};

use super::candidates::Request;
use super::clock::Clock;
use super::handicap;
use crate::outcome::{Failure, notes};
use crate::record_options::MOST_BYTES;
use crate::{files, hints};

const COMMANDS: &str = "protocol_version name version known_command list_commands quit boardsize clear_board komi \
    fixed_handicap place_free_handicap set_free_handicap play genmove reg_genmove undo time_settings time_left \
    final_score final_status_list loadsgf showboard rectangular_boardsize kgs-rules kata-set-rules \
    kata-analyze lz-analyze gogui-analyze_commands yose-plays yose-line yose-report yose-play_at";

const GOGUI_COMMANDS: &str = "gfx/Plays/yose-plays\ngfx/Best Line/yose-line\nhstring/Report/yose-report\n\
    hstring/Play At/yose-play_at %p\nplist/Dead Stones/final_status_list dead\nstring/Result/final_score";

pub enum Reply {
    /// The line was empty.
    Silence,
    Text(String),
    Stream(Box<Request>),
    Farewell,
}

pub struct Session {
    game: Game,
    /// Black's clock, then White's.
    clocks: [Clock; 2],
    version: String,
    control: Control,
}

impl Session {
    pub fn new(rules: Rules, version: String, control: Control) -> Result<Self, Failure> {
        let game = Game::from(Position::empty(Size::new(19, 19)?)?).with_rules(rules);
        Ok(Self { game, clocks: Default::default(), version, control })
    }

    pub fn obey(&mut self, command: &str, arguments: &[&str]) -> Result<Reply, Failure> {
        let is_known = |name: &str| COMMANDS.split(' ').any(|known| known == name);
        Ok(Reply::Text(match (command, arguments) {
            ("quit", []) => return Ok(Reply::Farewell),
            ("kata-analyze" | "lz-analyze", _) => {
                let colour =
                    arguments.first().and_then(|word| word.parse().ok()).unwrap_or(self.game.to_play());
                let (game, control) = (self.game.clone().with_to_play(colour), self.control.clone());
                return Ok(Reply::Stream(
                    Request { game, is_kata: command == "kata-analyze", control }.into(),
                ));
            }
            ("protocol_version", []) => "2".into(),
            ("name", []) => "yose".into(),
            ("version", []) => self.version.clone(),
            ("known_command", [name]) => is_known(name).to_string(),
            ("list_commands", []) => COMMANDS.replace(' ', "\n"),
            ("gogui-analyze_commands", []) => GOGUI_COMMANDS.into(),
            ("showboard", []) => format!("\n{}", self.game.position()),
            ("fixed_handicap" | "place_free_handicap", [stones]) => {
                let (size, stones) = (self.size(), parse::<usize>(stones)?);
                // A free handicap may have fewer stones than were asked for.
                let stones =
                    if command == "fixed_handicap" { stones } else { stones.min(handicap::most(size)) };
                let points =
                    handicap::fixed(size, stones).ok_or_else(|| refusal("invalid number of stones"))?;
                self.give_handicap(&points)?;
                points.iter().join(" ")
            }
            ("genmove" | "reg_genmove", [colour]) => {
                let colour = parse(colour)?;
                let point = self.choose(colour)?;
                if command == "genmove" {
                    self.game.play(colour, point)?;
                }
                name(point)
            }
            ("final_score", []) => match self.score()?.result {
                0.0 => "0".into(),
                lead => format!("{}+{}", if lead > 0.0 { "B" } else { "W" }, lead.abs()),
            },
            ("final_status_list", [status @ ("alive" | "dead" | "seki")]) => self.chains_that_are(status)?,
            ("yose-report", []) => self.analyse()?.to_string(),
            ("yose-play_at", [point]) => {
                self.analyst()?.play_at(&[parse(point)?], &self.control)?.to_string()
            }
            ("yose-plays", []) => plays_for_gogui(&self.analyse()?),
            ("yose-line", []) => {
                let analysis = self.analyse()?;
                format!("VAR {}\nTEXT Best play gives {}", analysis.line.iter().join(" "), analysis.verdict())
            }
            _ if is_known(command) => self.change(command, arguments).map(|()| String::new())?,
            _ => return Err(refusal("unknown command")),
        }))
    }

    /// Obeys a command whose response is empty.
    fn change(&mut self, command: &str, arguments: &[&str]) -> Result<(), Failure> {
        match (command, arguments) {
            ("boardsize", [columns @ rows]) | ("boardsize" | "rectangular_boardsize", [columns, rows]) => {
                match (parse(rows)?, parse(columns)?) {
                    (rows @ 2..=19, columns @ 2..=19) => {
                        self.start(Position::empty(Size::new(rows, columns)?)?)
                    }
                    _ => return Err(refusal("unacceptable size")),
                }
            }
            ("clear_board", []) => self.start(Position::empty(self.size())?),
            ("komi", [komi]) => self.game = self.game.clone().with_komi(komi.parse()?),
            ("kgs-rules" | "kata-set-rules", [rules]) => {
                self.game = self.game.clone().with_rules(rules.parse()?)
            }
            ("set_free_handicap", _) => {
                self.give_handicap(&arguments.iter().map(|name| parse(name)).collect::<Result<Vec<_>, _>>()?)?
            }
            ("play", [colour, place]) => {
                let point = if place.eq_ignore_ascii_case("pass") { None } else { Some(parse(place)?) };
                self.game.play(parse(colour)?, point).map_err(|_| refusal("illegal move"))?;
            }
            ("undo", []) => _ = self.game.undo().ok_or_else(|| refusal("cannot undo"))?,
            ("time_settings", [main, seconds, stones]) => {
                self.clocks = [Clock::new(parse(main)?, parse(seconds)?, parse(stones)?); 2];
            }
            ("time_left", [colour, seconds, stones]) => {
                self.clocks[parse::<Colour>(colour)? as usize].set(parse(seconds)?, parse(stones)?);
            }
            ("loadsgf", [file]) => self.load(file, None)?,
            ("loadsgf", [file, number]) => self.load(file, Some(parse(number)?))?,
            _ => return Err(refusal("syntax error")),
        }
        Ok(())
    }

    fn size(&self) -> Size {
        self.game.position().size()
    }

    fn start(&mut self, position: Position) {
        self.game = Game::from(position).with_rules(self.game.rules()).with_komi(self.game.komi());
    }

    fn give_handicap(&mut self, points: &[Point]) -> Result<(), Failure> {
        let mut position = Position::empty(self.size())?;
        if position != *self.game.position() {
            return Err(refusal("board not empty"));
        }
        let is_placed = points.iter().all(|&point| position.set(point, Some(Colour::Black)).is_ok());
        if !(is_placed && points.iter().all_unique() && (2..self.size().points()).contains(&points.len())) {
            return Err(refusal("bad vertex list"));
        }
        self.start(position);
        self.game = self.game.clone().with_handicap(points.len()).with_to_play(Colour::White);
        Ok(())
    }

    /// Takes the position before the move with this number, or the last one if the game is shorter.
    fn load(&mut self, file: &str, before: Option<usize>) -> Result<(), Failure> {
        // Here `-` is no name for standard input, which carries the commands.
        let game = files::read(&Path::new(".").join(file), MOST_BYTES, |bytes| {
            let mut record = Record::read(bytes, None)?;
            if let Some(before) = before.filter(|&before| before <= record.move_number()) {
                record = Record::read(bytes, Some(before.saturating_sub(1)))?;
            }
            let (game, assumed) = record.game(None, None)?;
            Analyst::new(game.clone())?;
            notes(record.notes_in(hints::words).iter().chain(&assumed));
            Ok(game)
        });
        self.game = game.map_err(|failure| match failure {
            Failure::Error { error, .. } => refusal(&format!("cannot load file: {}", error.cause())),
            other => other,
        })?;
        Ok(())
    }

    fn analyst(&self) -> Result<Analyst, Failure> {
        Ok(Analyst::new(self.game.clone())?)
    }

    fn analyse(&self) -> Result<Analysis, Failure> {
        Ok(self.analyst()?.analyse(&self.control))
    }

    fn score(&self) -> Result<Analysis, Failure> {
        let analysis = self.analyst()?.score(&self.control);
        notes(
            (!analysis.is_finished).then_some("the game is not finished, so the answer is that of best play"),
        );
        warn_of_doubts(&analysis.doubts);
        Ok(analysis)
    }

    fn choose(&self, colour: Colour) -> Result<Option<Point>, Failure> {
        let time =
            self.clocks[colour as usize].allowance().into_iter().fold(self.control.time_limit(), Ord::min);
        let analyst = Analyst::new(self.game.clone().with_to_play(colour))?;
        let advice = analyst.advise(&self.control.clone().with_time_limit(time));
        warn_of_doubts(&advice.doubts);
        Ok(advice.point)
    }

    /// A line for each chain with this status.
    fn chains_that_are(&self, wanted: &str) -> Result<String, Failure> {
        let analysis = self.score()?;
        let status = |stone| match (analysis.dead.contains(&stone), analysis.count.seki.contains(&stone)) {
            (true, _) => "dead",
            (false, true) => "seki",
            (false, false) => "alive",
        };
        let chains =
            self.game.position().chains().into_iter().filter(|chain| status(chain.stones()[0]) == wanted);
        Ok(chains.map(|chain| chain.stones().iter().join(" ")).join("\n"))
    }
}

/// Says on standard error why an answer is an estimate, since a response has no room for that.
pub fn warn_of_doubts(doubts: &[Doubt]) {
    if doubts.contains(&Doubt::TooEarly) {
        notes(["this is not yet an endgame, so it is outside this engine's field"]);
    } else {
        notes(doubts.iter().map(|doubt| format!("this is an estimate: {doubt}")));
    }
}

/// Labels each play with its swing, in GoGui's graphics.
fn plays_for_gogui(analysis: &Analysis) -> String {
    let colour = analysis.game.to_play();
    let labels = analysis.plays.iter().filter_map(|play| {
        let point = play.first_move(colour).or(play.first_move(colour.opponent()))?;
        Some(format!(" {point} {}{}", if play.grade == Grade::Estimate { "~" } else { "" }, play.swing))
    });
    let ring = analysis.best_move().map(|best| format!("CIRCLE {best}\n")).unwrap_or_default();
    format!("LABEL{}\n{ring}TEXT Best play gives {}", labels.format(""), analysis.verdict())
}

fn name(point: Option<Point>) -> String {
    point.map_or("pass".into(), |point| point.to_string())
}

fn parse<T: FromStr>(word: &str) -> Result<T, Failure> {
    word.parse().map_err(|_| refusal("syntax error"))
}

fn refusal(cause: &str) -> Failure {
    Error::new(ErrorKind::Input, cause).into()
}

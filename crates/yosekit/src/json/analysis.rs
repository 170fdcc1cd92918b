//! Real games: their counts, plays and reviews.

use itertools::Itertools;
use serde_json::{Value, json};

use super::games::with_value;
use crate::analysis::{Advice, Analysis, Doubt, Grade, Holding, Move, Play, Review, ReviewedMove, words};
use crate::board::{Colour, Game, Komi, Rules};
use crate::endgame::Kind;
use crate::practice::MoveCost;

serialize_as!(Rules, |rules| rules.to_string().to_lowercase());
serialize_as!(Komi, |komi| komi.points());
serialize_as!(Grade, |grade| grade.to_string());
// The sides of a line alternate, so a move needs no colour.
serialize_as!(Move, |played| words::place(played.point));

serialize_as!(Doubt, |doubt| {
    let (kind, points) = match doubt {
        Doubt::TooEarly => ("too_early", &[][..]),
        Doubt::StoppedEarly => ("stopped_early", &[][..]),
        Doubt::Unsteady(points) => ("unsteady", &points[..]),
        Doubt::Ko(point) => ("ko", std::slice::from_ref(point)),
        Doubt::LifeAndDeath(points) => ("life_and_death", &points[..]),
        Doubt::Forecast => ("forecast", &[][..]),
        Doubt::LongLine => ("long_line", &[][..]),
    };
    json!({ "kind": kind, "points": points, "text": doubt.to_string() })
});

serialize_as!(Play, |play| {
    let fields = json!({
        "points": play.points,
        "text": play.headline(),
        "swing": play.swing.to_string(),
        "move_value": play.move_value.to_string(),
        "kind": play.kind.name(),
        "sente_for": if let Kind::Sente(colour) = play.kind { Some(colour) } else { None },
        "black_move": play.first_move(Colour::Black),
        "white_move": play.first_move(Colour::White),
        "black_line": play.black_line,
        "white_line": play.white_line,
        "grade": play.grade,
        "stopped_early": play.stopped_early,
    });
    with_value(fields, play.valuation.as_ref())
});

serialize_as!(Analysis, |analysis| {
    let count = &analysis.count;
    let each =
        |field: fn(&Holding) -> Value| json!({ "black": field(&count.black), "white": field(&count.white) });
    let fields = with_terms(
        &analysis.game,
        json!({
            "result": analysis.result,
            "verdict": analysis.verdict(),
            "grade": analysis.grade,
            "lower": analysis.lower,
            "upper": analysis.upper,
            "doubts": analysis.doubts,
            "finished": analysis.is_finished,
            "dead": analysis.dead,
            "seki": count.seki,
            "territory": each(|side| side.territory.len().into()),
            "prisoners": each(|side| side.prisoners.into()),
            "stones": each(|side| side.stones.into()),
            "territory_points": each(|side| json!(side.territory)),
            "plays": analysis.plays,
            "best_move": words::place(analysis.best_move()),
            "line": analysis.line,
        }),
    );
    with_value(fields, analysis.valuation.as_ref())
});

serialize_as!(Advice, |advice| json!({ "point": words::place(advice.point), "doubts": advice.doubts }));

serialize_as!(ReviewedMove, |played| json!({
    "number": played.number,
    "colour": played.colour,
    "point": words::place(played.point),
    "loss": played.loss,
    "better": played.better(),
    "better_line": played.better_line,
    "result": played.result,
    "grade": played.grade,
}));

serialize_as!(Review, |review| with_terms(
    &review.game,
    json!({
        "first_result": review.first_result,
        "moves": review.moves,
        "turning_points": review.turning_points().map(|played| played.number).collect_vec(),
        "stopped_early": review.stopped_early,
    })
));

serialize_as!(
    MoveCost,
    |cost| json!({ "loss": cost.loss, "best": words::place(cost.best), "grade": cost.grade })
);

/// One play of a game, as the only item of `plays`.
pub fn play(game: &Game, play: &Play) -> Value {
    with_terms(game, json!({ "plays": [play] }))
}

fn with_terms(game: &Game, mut fields: Value) -> Value {
    fields["rules"] = json!(game.rules());
    fields["komi"] = json!(game.komi());
    fields["handicap"] = json!(game.handicap());
    fields["move"] = json!(game.move_number());
    fields["to_play"] = json!(game.to_play());
    fields
}

//! The game values of plays, against the values of *Mathematical Go*.

use yosekit::analysis::{Analysis, Analyst};
use yosekit::board::Colour;
use yosekit::cgt::{Game, Valuation};
use yosekit::endgame::Fraction;

use crate::corridors::board;
use crate::{control, game};

fn analysis(game: yosekit::board::Game) -> Analysis {
    Analyst::new(game).unwrap().with_valuations(true).analyse(&control())
}

/// The chilled form without the whole number that is nearest to its mean.
fn chilled(valuation: &Option<Valuation>) -> Game {
    let form = valuation.as_ref().unwrap().chilled.as_ref().unwrap();
    let whole = (form.mean() + Fraction::new(1.into(), 2.into())).floor();
    form.plus(&Game::number(&-whole).unwrap(), &control()).unwrap()
}

#[test]
fn corridors_chill_to_powers_of_a_half_whoever_is_to_play() {
    for to_play in [Colour::Black, Colour::White] {
        let analysis = analysis(board(&vec![3, -4, 2], to_play));
        let each: Vec<_> = analysis.plays.iter().map(|play| chilled(&play.valuation).to_string()).collect();
        assert_eq!(each, ["-1/8", "1/4", "-1/2"]);
        assert_eq!(chilled(&analysis.valuation).to_string(), "-3/8");
        for play in &analysis.plays {
            let value = play.valuation.as_ref().unwrap().value.as_ref().unwrap();
            assert_eq!(value.temperature(), play.move_value);
        }
    }
}

#[test]
fn two_plays_of_one_size_are_up_and_star() {
    let wall = "..XXXXXOOOO..\n";
    let analysis =
        analysis(game(&format!("{wall}..XXO..OOOO..\n{wall}..XXXO.OOOO..\n{wall}"), Colour::Black));
    let mut each: Vec<_> = analysis.plays.iter().map(|play| chilled(&play.valuation).to_string()).collect();
    each.sort();
    assert_eq!((each, chilled(&analysis.valuation).to_string()), (vec!["*".into(), "^".into()], "^*".into()));
}

#[test]
fn a_ko_has_no_form_and_says_so() {
    let eyes = ".XXXXOOOO.\n";
    let analysis = analysis(game(&format!("{eyes}XXXXO.OOOO\n{eyes}XXXXXOOOOO\n{eyes}"), Colour::Black));
    let valuation = analysis.plays[0].valuation.as_ref().unwrap();
    assert_eq!((&valuation.value, valuation.is_stopped), (&None, false));
    assert!(analysis.to_string().contains("value: none, as a ko or a cycle matters"), "{analysis}");
}

#[test]
fn forms_are_found_only_when_asked_for() {
    let analysis = Analyst::new(board(&vec![3], Colour::Black)).unwrap().analyse(&control());
    assert_eq!((&analysis.valuation, &analysis.plays[0].valuation), (&None, &None));
}

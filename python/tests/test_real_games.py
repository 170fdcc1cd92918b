import json
import pickle
from fractions import Fraction

import pytest
import yosekit

FINISHED = "(;SZ[5]RU[Japanese]KM[0.5]AB[ba:be][eb]AW[ca:ce])"
# Each side has 14 points, until one of them plays the hane at D1 or E1 and so leads by one.
STONES = "SZ[8:6]RU[Japanese]KM[0.5]AB[da:de][ac:cc][cd][be]AW[ea:ee][fc:hc][fd][ge]"
HANE = f"(;{STONES})"
PASSED = f"(;{STONES}PB[<b>a\\]&];B[]C[done?];W[df];B[cf];W[ef])"


def copied(result):
    copy = pickle.loads(pickle.dumps(result))
    assert (copy, str(copy), copy.svg(), copy.sgf()) == (result, str(result), result.svg(), result.sgf())
    return copy


def test_a_finished_game_is_counted(drawn_text):
    count = copied(yosekit.score(FINISHED))
    assert (count.result, count.verdict, count.dead, count.finished) == (-6.5, "W+6.5", ["E4"], True)
    assert (count.territory, count.prisoners) == (yosekit.Sides(5, 10), yosekit.Sides(0, 1))
    assert count.territory_points.black == ["A1", "A2", "A3", "A4", "A5"]
    assert str(count).startswith("Result: W+6.5")
    assert "prisoners" in drawn_text(count)
    with pytest.warns(yosekit.InputWarning, match="marks E4 as dead"):
        assert yosekit.score(count.sgf()).result == -6.5


def test_the_arguments_replace_what_the_file_says():
    assert yosekit.score(FINISHED, rules="chinese", komi=-5).result == 0
    assert "E4" not in yosekit.score(FINISHED, alive="E4", node_limit=1).dead
    assert len(yosekit.score(FINISHED, dead=["B1, E4"]).dead) == 6
    assert yosekit.score(HANE + FINISHED, game=2).result == -6.5
    with pytest.warns(yosekit.InputWarning, match="375"):
        assert yosekit.score(FINISHED.replace("0.5", "375")).komi == 7.5


def test_the_plays_are_valued_in_fractions(drawn_text):
    analysis = copied(yosekit.analyse(HANE))
    (play,) = analysis.plays
    assert (analysis.result, analysis.best_move, analysis.doubts) == (0.5, "E1", [])
    assert (play.kind, play.swing, play.white_line) == ("gote", 2, ["D1", "C1", "E1"])
    assert isinstance(play.move_value, Fraction)
    assert "Gote, 2 points" in drawn_text(analysis)
    assert "White first" in drawn_text(play)
    assert yosekit.analyse(HANE, to_play="white").result == -1.5
    assert json.loads(json.dumps(yosekit.to_dict(analysis)))["plays"][0]["swing"] == "2"


def test_a_move_is_advised():
    assert yosekit.advise(HANE, to_play="white") == yosekit.Advice("D1", [])
    assert yosekit.advise(HANE, node_limit=1).doubts[0].kind == "stopped_early"


def test_one_play_is_found_by_a_point_or_by_squares():
    assert copied(yosekit.play_at(HANE, "E1")).text == "Gote, 2 points"
    assert yosekit.play_at(f"(;{STONES}SQ[df:ef])").swing == 2


def test_a_review_finds_the_mistake_and_keeps_the_game(drawn_text):
    review = copied(yosekit.review(PASSED, start=1))
    (mistake,) = review.mistakes
    assert (mistake.number, mistake.point, mistake.loss, mistake.better) == (1, "pass", 2, "E1")
    assert (len(review.moves), review.turning_points) == (4, [1])
    assert "<b>a]&" in drawn_text(review)
    assert "C[done?\n\nMove 1, B pass, loses 2 points" in review.sgf()


def test_a_sheet_has_an_answer_for_each_problem():
    page = yosekit.sheet(yosekit.Position(PASSED, move=1), f"(;{STONES}SQ[df:ef])", title="<i>")
    problems, answers = page.split('class="answers"')
    assert ("Problem 2" in problems, "Gote" in problems, "<i>" in page) == (True, False, False)
    assert "W+1.5" in answers


def test_a_limit_gives_an_estimate():
    analysis = yosekit.analyse(HANE, node_limit=1)
    assert (analysis.grade, analysis.verdict[:5]) == ("estimate", "about")
    assert "stopped_early" in [doubt.kind for doubt in analysis.doubts]
    assert yosekit.review(PASSED, start=1, node_limit=1).stopped_early


@pytest.mark.parametrize(
    ("call", "arguments", "message"),
    [
        (yosekit.score, {"rules": "ing"}, "japanese, korean"),
        (yosekit.score, {"komi": 6.3}, "cannot be meant"),
        (yosekit.score, {"dead": "A1"}, "dead="),
        (yosekit.analyse, {"move": 5}, "no move 5"),
        (yosekit.review, {"start": 5}, "moves 1 to 4"),
        (yosekit.play_at, {}, "no place"),
        (yosekit.play_at, {"points": "T19"}, "off the"),
    ],
)
def test_bad_input_is_refused(call, arguments, message):
    with pytest.raises(yosekit.InputError, match=message):
        call(PASSED, **arguments)


def test_a_game_is_practised_with_undo():
    practice = yosekit.GamePractice(HANE)
    start = practice.position
    with pytest.raises(yosekit.InputError, match="occupied"):
        practice.play("D2")
    cost = practice.play("pass")
    assert (cost.loss, cost.best, practice.analysis.to_play) == (2, "E1", "white")
    assert (practice.undo(), practice.undo(), practice.position) == (True, False, start)
    while not practice.is_over:
        assert practice.play(practice.analysis.best_move).loss == 0
    assert practice.analysis.result == 0.5
    assert ";B[ef]" in practice.analysis.sgf()


def test_declared_stones_stay_so_in_practice():
    practice = yosekit.GamePractice(FINISHED, alive="E4")
    practice.play("pass")
    assert practice.analysis.dead == []


def test_a_play_has_a_game_value_if_asked():
    assert yosekit.analyse(HANE).plays[0].value is None
    analysis = yosekit.analyse(HANE, value=True)
    assert (analysis.value, analysis.chilled) == (yosekit.Game("+-1"), yosekit.Game("*"))
    assert yosekit.play_at(HANE, "E1", value=True).chilled == analysis.plays[0].chilled == analysis.chilled

use yosekit::{Control, draw, statistics};

use crate::read;

#[test]
fn a_board_shows_its_stones_and_keeps_names_as_text() {
    let record = read("(;SZ[3]PB[<script>&\"\u{1}]AB[aa][ba]AW[ab][bb][ca])");
    let picture = draw::position(&record);
    let picture = roxmltree::Document::parse(&picture).unwrap();
    let of_class =
        |class| picture.descendants().filter(|node| node.attribute("class") == Some(class)).count();
    assert_eq!(["black", "white", "cross"].map(of_class), [2, 3, 2]);
    assert!(picture.descendants().any(|node| node.is_text() && node.text().unwrap().contains("<script>&\"")));
}

#[test]
fn the_plot_has_a_dot_for_each_board_in_each_panel() {
    for largest in [1, 6] {
        let picture = draw::density(&statistics::density(largest, None, &Control::default()).unwrap());
        assert!(!picture.contains("NaN") && !picture.contains("estimated"));
        let picture = roxmltree::Document::parse(&picture).unwrap();
        assert_eq!(picture.descendants().filter(|node| node.has_tag_name("circle")).count(), 2 * largest + 1);
    }
}

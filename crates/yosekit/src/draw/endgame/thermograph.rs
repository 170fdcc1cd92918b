//! A thermograph, with the tax upwards and Black's better results to the left.

use itertools::Itertools;
use num_traits::ToPrimitive;
use svg::Node;
use svg::node::element::{Circle, Group, Path};

use crate::board::Colour;
use crate::draw::page::{ACCENT, FAINT_INK, INK, PAPER, centred_text};
use crate::endgame::{Fraction, Value, words};

const LEFT: f64 = 40.0;
const BELOW: f64 = 32.0;
const LABEL_SIZE: f64 = 11.0;
const GRID: &str = "#e2e2e2";

pub fn plot(value: &Value, width: f64, height: f64) -> Group {
    let number = |fraction: &Fraction| fraction.to_f64().unwrap_or_default();
    let walls = [Colour::Black, Colour::White].map(|first| {
        let corners = value.thermograph().wall(first).iter();
        corners.map(|corner| (number(&corner.result), number(&corner.tax))).collect_vec()
    });
    let corners = || walls.iter().flatten();
    let (least, most) = corners().map(|corner| corner.0).minmax().into_option().unwrap_or_default();
    let (least, most) = (least.floor() - 1.0, most.ceil() + 1.0);
    let highest = (corners().map(|corner| corner.1).fold(1.0, f64::max) * 1.25).ceil();
    let (right, base) = (width - 8.0, height - BELOW);
    let tenth = |pixels: f64| (pixels * 10.0).round() / 10.0;
    let x = |result: f64| tenth(LEFT + (most - result) / (most - least) * (right - LEFT));
    let y = |tax: f64| tenth(base - tax / highest * (base - 6.0));

    let mut plot = Group::new().set("class", "thermograph");
    let label = |text: &str, place| centred_text(text, place, LABEL_SIZE).set("fill", FAINT_INK);
    let line = |path: String, ink| Path::new().set("d", path).set("fill", "none").set("stroke", ink);
    for result in ticks(least, most, 9.0) {
        plot.append(line(format!("M{} {base}V{}", x(result), y(highest)), GRID));
        plot.append(label(&format!("{result}"), (x(result), base + 11.0)));
    }
    for tax in ticks(0.0, highest, 6.0) {
        plot.append(line(format!("M{LEFT} {}H{right}", y(tax)), if tax == 0.0 { FAINT_INK } else { GRID }));
        plot.append(label(&format!("{tax}"), (LEFT - 11.0, y(tax))));
    }
    plot.append(label("Black's lead", ((LEFT + right) / 2.0, base + 26.0)));
    plot.append(
        label("tax", (0.0, 0.0)).set("transform", format!("translate(12 {}) rotate(-90)", base / 2.0)),
    );

    let temperature = number(value.temperature());
    let path = |corners: &mut dyn Iterator<Item = (f64, f64)>| {
        format!("M{}", corners.map(|(result, tax)| format!("{} {}", x(result), y(tax))).join("L"))
    };
    let meeting = (number(&value.thermograph().result(Colour::Black, value.temperature())), temperature);
    let [black, white] = walls
        .each_ref()
        .map(|wall| path(&mut wall.iter().copied().filter(|corner| corner.1 < temperature).chain([meeting])));
    let bends = walls[0].iter().copied().filter(|corner| corner.1 > temperature);
    let mast = path(&mut [meeting].into_iter().chain(bends).chain([(number(value.count()), highest)]));
    // White's wall is hollow, as its stones are.
    for (path, ink, weight) in
        [(&white, INK, 4.5), (&white, PAPER, 2.5), (&black, INK, 3.5), (&mast, ACCENT, 2.5)]
    {
        plot.append(line(path.clone(), ink).set("stroke-width", weight).set("stroke-linejoin", "round"));
    }
    plot.append(
        Circle::new().set("cx", x(meeting.0)).set("cy", y(temperature)).set("r", 4).set("fill", ACCENT),
    );
    let (side, anchor) =
        if x(meeting.0) > (LEFT + right) / 2.0 + 1.0 { (-9.0, "end") } else { (9.0, "start") };
    let note = format!("t = {}", words::mixed(value.temperature()));
    plot.add(
        label(&note, (x(meeting.0) + side, y(temperature) - 8.0))
            .set("fill", ACCENT)
            .set("text-anchor", anchor),
    )
}

/// About `most` round numbers in a range.
fn ticks(from: f64, to: f64, most: f64) -> impl Iterator<Item = f64> {
    let step =
        [1.0, 2.0, 5.0, 10.0, 20.0].into_iter().find(|step| (to - from) / step <= most).unwrap_or(50.0);
    ((from / step).ceil() as i64..=(to / step).floor() as i64).map(move |tick| tick as f64 * step)
}

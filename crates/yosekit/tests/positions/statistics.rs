use std::sync::{Arc, Mutex};

use yosekit::board::Size;
use yosekit::count::{Job, Method};
use yosekit::statistics::{Estimate, Legal, density, estimate};
use yosekit::{Control, ErrorKind, Progress};

/// The first digits and the exponents of counts by Tromp, Farnebäck and Koucký: https://tromp.github.io/go/legal.html
const PUBLISHED: [(&str, &str, usize); 8] = [
    ("9x20", "543204662333764363968410", 84),
    ("12x12", "577742584895132389982379", 67),
    ("13x13", "372497923076863964422949", 79),
    ("14x19", "253006281532576453382590", 125),
    ("17x17", "190793889196281992046057", 136),
    ("19x19", "208168199381979984699478", 170),
    ("19x20", "200203194086297695671447", 179),
    ("13x42", "472483024126692476011052", 257),
];

fn estimated(size: &str, digits: usize) -> Estimate {
    estimate(size.parse().unwrap(), Some(digits), &Control::default()).unwrap()
}

#[track_caller]
fn assert_right(estimate: &Estimate, digits: &str, exponent: usize) {
    let (first, rest) = digits[..estimate.digits()].split_at(1);
    assert_eq!(
        estimate.to_string(),
        format!("{first}{}{rest}e{exponent}", if rest.is_empty() { "" } else { "." })
    );
}

#[test]
fn the_digits_of_published_counts_are_right() {
    for (size, digits, exponent) in PUBLISHED {
        let estimate = estimated(size, 4);
        assert!(estimate.digits() >= 4, "{size}");
        assert_right(&estimate, digits, exponent);
    }
}

#[test]
fn the_full_board_has_eight_digits_by_default() {
    let estimate = estimate("19".parse().unwrap(), None, &Control::default()).unwrap();
    assert!(estimate.to_string().starts_with("2.0816819"), "{estimate}");
}

#[test]
fn narrow_boards_agree_with_the_sweep() {
    for (rows, columns) in [(1, 1), (2, 2), (1, 3000), (1000, 2), (3, 65), (4, 500), (7, 45)] {
        let size = Size::new(rows, columns).unwrap();
        let sweep = Job::board(size).with_method(Method::Sweep);
        let exact = sweep.run(&Control::default()).unwrap()[0].count.to_string();
        let estimate = estimated(&size.to_string(), 8);
        assert!(estimate.digits() >= exact.len().min(8), "{size}: {estimate}");
        assert_right(&estimate, &exact, exact.len() - 1);
    }
}

#[test]
fn a_wider_fit_keeps_the_digits_of_a_narrower_one() {
    let (rough, fine) = (estimated("150x200", 1), estimated("150x200", 4));
    assert!(rough.largest_counted().rows() < fine.largest_counted().rows());
    let fine = fine.to_string().replace('.', "");
    let (digits, exponent) = fine.split_once('e').unwrap();
    assert_right(&rough, digits, exponent.parse().unwrap());
}

#[test]
fn little_memory_gives_fewer_digits() {
    let estimate =
        estimate("19".parse().unwrap(), Some(20), &Control::default().with_memory(20 << 20)).unwrap();
    assert!((4..11).contains(&estimate.digits()), "{estimate}");
}

#[test]
fn the_longest_narrow_board_keeps_its_digits() {
    assert!(estimated("2x1000000000", 12).digits() >= 12);
}

#[test]
fn the_share_falls_below_a_half_and_a_third() {
    let boards = density(400, Some(10), &Control::default()).unwrap();
    let first_below =
        |share| boards.iter().skip(1).find(|board| board.share().unwrap() < share).unwrap().side();
    assert_eq!([first_below(0.5), first_below(1.0 / 3.0)], [5, 8]);
    assert!(matches!(boards[1].legal(), Legal::Exact(count) if *count == 57_u32.into()));
    assert!(boards[9].is_exact() && !boards[10].is_exact());
    assert_eq!([boards[0].share_text(), boards[18].share_text()], ["0.333333", "0.0119575"]);
    assert!(boards[399].share().is_none() && boards[399].share_text().contains("e-5"));
    for board in &boards {
        let crosses = (board.side() / 3).pow(2) as f64;
        assert!(board.log10_share() < crosses * (241.0_f64 / 243.0).log10());
    }
}

#[test]
fn progress_leaves_room_for_the_estimates() {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let shared = Arc::clone(&seen);
    let report = move |progress: Progress| shared.lock().unwrap().push(progress.fraction);
    density(11, Some(10), &Control::default().with_threads(1).with_progress(report)).unwrap();
    let seen = seen.lock().unwrap();
    assert!(seen.iter().filter(|&&fraction| fraction > 0.999).count() < seen.len() / 10, "{seen:?}");
    assert!(seen.windows(2).all(|pair| pair[0] <= pair[1] + 1e-9) && seen[seen.len() - 1] > 0.9, "{seen:?}");
}

#[test]
fn senseless_requests_are_refused() {
    let control = Control::default();
    assert_eq!(density(0, None, &control).unwrap_err().kind(), ErrorKind::Input);
    assert_eq!(density(1001, None, &control).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(estimate("9".parse().unwrap(), Some(21), &control).unwrap_err().kind(), ErrorKind::Input);
}

//! Times the endgame solver against the plain whole-graph method, on one thread, in CPU time.
//!
//! ```text
//! cargo run --release --example bench_endgame -- [--seconds 60] [--positions 1500000] [FILE...]
//! ```
//!
//! Each file is a position with one marked region. Without files it times a few positions of its own, and sums of
//! nine corridors. `--positions` is the most that the plain method may build; 0 leaves it out.

use std::error::Error;
use std::time::Duration;

use cpu_time::ProcessTime;
use yosekit::Control;
use yosekit::board::{Colour, Record};
use yosekit::endgame::{Endgame, plain};

const OWN_POSITIONS: [(&str, &str); 3] = [
    (
        "edge",
        "$$ . . X X X O O O . .\n$$ . X S S X O S S O .\n$$ . X S S S S S S O .\n$$ -------------------",
    ),
    (
        "corner",
        "$$ | . . O O . .\n$$ | S S O . O .\n$$ | S # @ O O .\n$$ | S S # X X .\n$$ | S S S S X .\n$$ +------------",
    ),
    (
        "jump",
        "$$ . X X X X X O O . .\n$$ . X S S S S # O . .\n$$ . X S S S S S S O .\n$$ -------------------",
    ),
];
const CORRIDORS: [[i32; 9]; 4] = [
    [8, -7, 6, -5, 4, -8, 3, -2, 5],
    [8, -8, 7, -7, 6, -6, 5, -5, 4],
    [8, 8, 8, 8, 8, -8, -8, -8, -8],
    [8, 7, 6, 5, 4, 3, 2, -8, -7],
];

fn main() -> Result<(), Box<dyn Error>> {
    let (mut seconds, mut most_positions, mut inputs) = (60.0, 1_500_000, Vec::new());
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--seconds" => seconds = arguments.next().unwrap_or_default().parse()?,
            "--positions" => most_positions = arguments.next().unwrap_or_default().parse()?,
            path => inputs.push((path.rsplit('/').next().unwrap_or(path).to_owned(), std::fs::read(path)?)),
        }
    }
    let limit = Duration::try_from_secs_f64(seconds)?;
    let control = Control::default().with_threads(1).with_memory(4 << 30).with_time_limit(limit);
    if inputs.is_empty() {
        time_sums(&control)?;
        inputs.extend(OWN_POSITIONS.map(|(name, diagram)| (name.to_owned(), diagram.into())));
    }

    let (mut settled, mut both, mut fast_total, mut plain_total) = (0, 0, 0.0, 0.0);
    println!("{:<12} {:>10} {:>10} {:>10}", "position", "swing", "fast s", "plain s");
    for (name, bytes) in &inputs {
        let endgame = Endgame::from_record(&Record::read(bytes, None)?, &[])?;
        let (solution, fast) = timed(|| endgame.solve(&control));
        let solution = solution?;
        let value = solution.regions().first().ok_or("no region")?.value();
        let (rows, plain) = timed(|| plain::thermograph(&endgame, 0, most_positions).ok());
        if let Some((value, rows)) = value.zip(rows.as_ref()) {
            assert!(
                rows.iter().all(|row| row.admits(value.thermograph())),
                "the two methods differ on {name}"
            );
            (both, fast_total, plain_total) = (both + 1, fast_total + fast, plain_total + plain);
        }
        settled += usize::from(value.is_some());
        let swing = value.map_or("-".into(), |value| value.swing().to_string());
        println!(
            "{name:<12} {swing:>10} {fast:>10.4} {:>10}",
            rows.map_or("-".into(), |_| format!("{plain:.4}"))
        );
    }
    println!("settled {settled} of {}", inputs.len());
    if both > 0 {
        let ratio = plain_total / fast_total;
        println!(
            "on the {both} that both settle: {fast_total:.3} s against {plain_total:.3} s, {ratio:.0} times as fast"
        );
    }
    Ok(())
}

fn time_sums(control: &Control) -> yosekit::Result<()> {
    for lengths in CORRIDORS {
        let rows = lengths.iter().map(|&length| {
            let (owner, intruder) = if length > 0 { ("X ", "O ") } else { ("O ", "X ") };
            let length = length.unsigned_abs() as usize;
            let wall = format!("$$ . {}{intruder}.\n", owner.repeat(9));
            format!("{wall}$$ . {}{}{intruder}.\n{wall}", owner.repeat(9 - length), "S ".repeat(length))
        });
        let endgame = Endgame::from_record(&Record::read(rows.collect::<String>().as_bytes(), None)?, &[])?;
        for to_play in [Colour::Black, Colour::White] {
            let (solution, seconds) = timed(|| endgame.clone().with_to_play(to_play).solve(control));
            println!(
                "corridors {lengths:?}, {to_play} first: score {:?} in {seconds:.4} s",
                solution?.score()
            );
        }
    }
    Ok(())
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = ProcessTime::now();
    (work(), start.elapsed().as_secs_f64())
}

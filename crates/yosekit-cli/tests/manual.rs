//! Runs the `console` blocks of README.md and docs/*.md, each page in its own copy of docs/.
//!
//! Bash runs each `$ command`. The lines below it are its output, both streams together, in which `...` stands for any
//! text, or on a line of its own for any lines. Two comments may stand above a block: `<!-- not run: REASON -->`, and
//! `<!-- output varies -->`, under which the commands need only succeed. `YOSE_PAGE=name` picks pages by name.

#![cfg(unix)]

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use itertools::Itertools;
use rayon::prelude::*;

const GAP: &str = "...";

struct Example<'a> {
    line: usize,
    command: String,
    output: Vec<&'a str>,
    varies: bool,
}

fn examples(page: &str) -> Vec<Example<'_>> {
    let (mut examples, mut above) = (Vec::<Example>::new(), "");
    let mut lines = page.lines().zip(1..);
    while let Some((text, _)) = lines.next() {
        if text.trim() == "```console" && !above.starts_with("<!-- not run: ") {
            let indent = text.len() - text.trim_start().len();
            let (first, varies) = (examples.len(), above == "<!-- output varies -->");
            for (text, line) in lines.by_ref().take_while(|(text, _)| text.trim() != "```") {
                let text = text.get(indent..).unwrap_or_default();
                match (text.strip_prefix("$ "), examples[first..].last_mut()) {
                    (Some(command), _) => {
                        examples.push(Example { line, command: command.into(), output: Vec::new(), varies });
                    }
                    (_, Some(last)) if last.command.ends_with('\\') => last.command.extend(["\n", text]),
                    (_, Some(last)) => last.output.push(text),
                    (_, None) => panic!("line {line}: a console block must begin with a command"),
                }
            }
        }
        if !text.trim().is_empty() {
            above = text.trim();
        }
    }
    examples
}

fn lines_match(expected: &[&str], actual: &[&str]) -> bool {
    match (expected, actual) {
        ([GAP, rest @ ..], _) => (0..=actual.len()).any(|skipped| lines_match(rest, &actual[skipped..])),
        ([pattern, rest @ ..], [line, others @ ..]) => {
            line_matches(pattern, line) && lines_match(rest, others)
        }
        _ => expected.is_empty() && actual.is_empty(),
    }
}

fn line_matches(pattern: &str, line: &str) -> bool {
    let Some((start, rest)) = pattern.split_once(GAP) else { return pattern == line };
    line.strip_prefix(start).is_some_and(|line| {
        (0..=line.len()).filter_map(|gap| line.get(gap..)).any(|end| line_matches(rest, end))
    })
}

/// Whether a command shows its progress depends on the speed of the machine, so those lines are left out.
fn trimmed_lines(text: &str) -> Vec<&str> {
    let is_progress = |line: &str| line.contains("% done, ") || line.starts_with("expected time: ");
    text.trim_end().lines().map(str::trim_end).filter(|line| !is_progress(line)).collect()
}

/// Runs the examples of a page, given by its path from `root`, and describes those that fail.
fn failures(root: &Path, page: &Path) -> Vec<String> {
    let copy = tempfile::tempdir().unwrap();
    assert!(Command::new("cp").arg("-R").arg(root.join("docs")).arg(copy.path()).status().unwrap().success());
    let programs = Path::new(env!("CARGO_BIN_EXE_yose")).parent().unwrap();
    let search_path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());

    let (mut failures, mut status) = (Vec::new(), 0);
    for Example { line, command, output, varies } in examples(&fs::read_to_string(root.join(page)).unwrap()) {
        let run = Command::new("bash")
            .args(["-c", &format!("exec 2>&1; (exit {status}); {command}")])
            .current_dir(copy.path().join(page.parent().unwrap()))
            .env("PATH", &search_path)
            .stdin(Stdio::null())
            .output()
            .unwrap();
        status = run.status.code().unwrap();
        let (expected, actual) = (output.join("\n"), String::from_utf8(run.stdout).unwrap());
        let is_right = match varies {
            true => matches!(status, 0 | 3),
            false => lines_match(&trimmed_lines(&expected), &trimmed_lines(&actual)),
        };
        if !is_right {
            let place = format!("{}:{line}", page.display());
            failures.push(format!(
                "{place}\n$ {command}\n{expected}\n-- but with status {status} it printed:\n{actual}"
            ));
        }
    }
    failures
}

#[test]
fn every_example_prints_what_the_manual_shows() {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (root, wanted) = (package.join("../.."), env::var("YOSE_PAGE").unwrap_or_default());
    let pages = (fs::read_dir(root.join("docs")).unwrap())
        .map(|entry| Path::new("docs").join(entry.unwrap().file_name()))
        .chain(["README.md".into()])
        .filter(|page| {
            page.extension().is_some_and(|extension| extension == "md") && root.join(page).exists()
        })
        .filter(|page| page.to_string_lossy().contains(&wanted))
        .collect_vec();
    assert!(!pages.is_empty());
    let failures: Vec<_> = pages.par_iter().flat_map(|page| failures(&root, page)).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn wrong_examples_are_caught() {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir(root.path().join("docs")).unwrap();
    let page = [
        "```console\n$ yose count 2\n58\n$ yose count \\\n  1..3\n...\n3 12...5\n$ yose count 1..2\n1 1\n```",
        "<!-- not run: too long -->\n```console\n$ yose count 19\n```",
        "<!-- output varies -->\n\n```console\n$ yose count 2\n0\n$ yose count 0\n$ echo $?\n```",
    ];
    fs::write(root.path().join("docs/page.md"), page.join("\n")).unwrap();
    let failures = failures(root.path(), Path::new("docs/page.md"));
    let places = failures.iter().map(|failure| failure.lines().next().unwrap()).collect_vec();
    assert_eq!(places, ["docs/page.md:2", "docs/page.md:8", "docs/page.md:20"]);
}

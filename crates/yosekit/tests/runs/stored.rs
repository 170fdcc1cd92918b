//! Half-done folders of each format, which every later version must be able to finish.

use std::fs;
use std::path::{Path, PathBuf};

use yosekit::count::{Folder, Goal, Method, Run, Shard};

use crate::{assert_answers, compute, control, every_kind_of_job, files, job, shard, units_done};

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/runs/format-1").join(name)
}

fn copy_of(name: &str) -> tempfile::TempDir {
    copy(&stored(name))
}

fn copy(folder: &Path) -> tempfile::TempDir {
    let scratch = tempfile::tempdir().unwrap();
    for path in files(folder) {
        fs::copy(&path, scratch.path().join(path.file_name().unwrap())).unwrap();
    }
    scratch
}

/// Written by `yose count 11 --shard 1/2 --dir parts`.
fn format_2() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/runs/format-2/parts")
}

fn assert_all_files_open_with(folder: &Path, opening: &str) {
    assert!(files(folder).iter().all(|path| fs::read_to_string(path).unwrap().starts_with(opening)));
}

/// Compares the four residues of a run's first pass with the published count of the square board.
fn assert_published_residues(run: &Run, side: usize) {
    let (table, size) = (include_str!("../counting/published.tsv"), format!("{side}\t{side}\t"));
    let published = table.lines().find_map(|line| line.strip_prefix(&size));
    let published: yosekit::BigUint = published.unwrap().parse().unwrap();
    let residues = run.residues().unwrap();
    assert_eq!(residues.len(), 4);
    for residue in residues {
        assert_eq!(&published % residue.modulus, residue.residue.into(), "modulo {}", residue.modulus);
    }
}

#[test]
fn stored_runs_can_be_finished() {
    // Version 0.1.0 wrote this one, by `yose count 10 --method corner --shard 1/2 --dir even`.
    let even = ("even", job("10").with_method(Method::Corner));
    for (name, job) in every_kind_of_job().into_iter().chain([even]) {
        let scratch = copy_of(name);
        let mut folder = Folder::create(scratch.path(), &job).unwrap();
        assert!(folder.warnings().is_empty(), "{name}");
        assert_eq!(folder.run().status(Goal::Count, 2).unwrap().missing, [shard(2, 2)], "{name}");
        folder.compute(Goal::Count, Shard::WHOLE, &control()).unwrap();
        assert_answers(folder.run(), &job);
    }
}

/// 14x14 is the smallest board whose arms have classes. Version 0.1.0 wrote its first pass, by
/// `yose count 14 --residue --dir bound-arms`. The rest takes minutes, so only samples are computed here.
#[test]
fn a_stored_run_with_classes_of_arms_goes_on_with_the_same_units() {
    let scratch = copy_of("bound-arms");
    let mut folder = Folder::create(scratch.path(), &job("14")).unwrap();
    assert_published_residues(folder.run(), 14);

    let mut again = Run::new(&job("14")).unwrap();
    again.compute(Goal::Residues, shard(30, 40), &control()).unwrap();
    assert!(units_done(&again) > 1);
    again.merge(folder.run()).unwrap();
    assert_eq!(again.status(Goal::Residues, 1).unwrap().units_disputed, 0);

    let before = units_done(folder.run());
    folder.compute(Goal::Count, shard(200, 300), &control()).unwrap();
    assert!(units_done(Folder::open(scratch.path()).unwrap().run()) > before);
}

/// Version 0.1.0 wrote it, by `yose count 11 --shard 1/3 --dir scattered`. A new run of that job has format 2.
#[test]
fn a_folder_of_format_1_keeps_its_format_and_its_shards() {
    let scratch = copy_of("scattered");
    let mut folder = Folder::create(scratch.path(), &job("11")).unwrap();
    assert_eq!(folder.run().status(Goal::Count, 3).unwrap().missing, [shard(2, 3), shard(3, 3)]);
    folder.compute(Goal::Count, Shard::WHOLE, &control()).unwrap();
    assert_answers(folder.run(), &job("11"));
    assert_all_files_open_with(scratch.path(), "yosekit run 1\nboards");
    // No unit is in two files, so none was computed again.
    let in_file = |path: &PathBuf| units_done(&Run::from_bytes(&fs::read(path).unwrap()).unwrap());
    assert_eq!(files(scratch.path()).iter().map(in_file).sum::<usize>(), units_done(folder.run()));
}

#[test]
fn a_folder_of_format_2_can_be_finished() {
    let scratch = copy(&format_2());
    let mut folder = Folder::create(scratch.path(), &job("11")).unwrap();
    assert_eq!(folder.run().status(Goal::Count, 2).unwrap().missing, [shard(2, 2)]);
    folder.compute(Goal::Count, shard(2, 2), &control()).unwrap();
    assert_answers(folder.run(), &job("11"));
    assert_all_files_open_with(scratch.path(), "yosekit run 2\ndeal parts\nboards");
}

#[test]
fn the_two_formats_merge_and_agree_on_the_units_that_they_share() {
    let [one, two] = [stored("scattered"), format_2()].map(|path| Folder::open(path).unwrap().into_run());
    let (mut both, _) = Folder::merge(&[stored("scattered"), format_2()]).unwrap();
    assert!(units_done(&both) < units_done(&one) + units_done(&two));
    assert!(both.to_bytes().starts_with(b"yosekit run 2\n"));
    both.compute(Goal::Count, shard(2, 2), &control()).unwrap();
    assert_answers(&both, &job("11"));
}

#[test]
fn a_file_of_format_2_that_is_cut_off_anywhere_is_only_damaged() {
    let bytes = fs::read(format_2().join("job.yose")).unwrap();
    for len in 0..bytes.len() - 1 {
        assert!(Run::from_bytes(&bytes[..len]).unwrap_err().cause().contains("damaged"), "{len}");
    }
    let windows = String::from_utf8(bytes).unwrap().replace('\n', "\r\n");
    assert!(Run::from_bytes(windows.as_bytes()).unwrap().to_bytes().starts_with(b"yosekit run 2\n"));
}

#[test]
fn nineteen_by_nineteen_is_cut_as_version_0_1_0_cut_it() {
    let header = String::from_utf8(Run::new(&job("19")).unwrap().to_bytes()).unwrap();
    assert!(header.contains("task corner upright 10 2622 4d7724fa9befff04\n"), "{header}");
}

/// `cargo test -p yosekit --test runs -- --ignored`. Once a format is released, its folders must stay as they are.
#[test]
#[ignore = "overwrites the stored folders"]
fn write_the_stored_runs() {
    for (name, job) in every_kind_of_job() {
        let path = stored(name);
        let _ = fs::remove_dir_all(&path);
        compute(&path, &job, shard(1, 2));
        fs::rename(crate::file_named(&path, "shard"), path.join("shard-1-of-2.0.yose")).unwrap();
    }
}

#[test]
fn the_record_of_nineteen_by_nineteen_has_the_residues_of_the_published_count() {
    let record = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../records/19x19");
    let (run, warnings) = Folder::merge(&[record]).unwrap();
    assert_eq!(warnings, [""; 0]);
    assert_published_residues(&run, 19);
}

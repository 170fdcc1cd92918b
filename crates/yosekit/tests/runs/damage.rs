use std::fs;

use yosekit::ErrorKind;
use yosekit::count::{Folder, Goal, Run, Shard};

use crate::{assert_answers, compute, control, file_named, forge, job, shard, units_done};

fn finished(sizes: &str) -> Vec<u8> {
    let mut run = Run::new(&job(sizes)).unwrap();
    run.compute(Goal::Count, Shard::WHOLE, &control()).unwrap();
    run.to_bytes()
}

/// Changes the first residue of unit 0, as a fault of the machine would.
fn miscomputed(bytes: &[u8]) -> Vec<u8> {
    forge(bytes, |text| {
        let (above, below) = text.split_once("\n0 ").unwrap();
        format!("{above}\n0 {:04x}{}", u16::from_str_radix(&below[..4], 16).unwrap() ^ 1, &below[4..])
    })
}

#[test]
fn any_one_wrong_byte_is_mended() {
    let sound = finished("4x20");
    for (place, mask) in itertools::iproduct!(0..sound.len(), [1, 2, 4, 8, 16, 32, 64, 128, 255]) {
        let (mut bytes, mut run) = (sound.clone(), Run::new(&job("4x20")).unwrap());
        bytes[place] ^= mask;
        run.merge_bytes(&bytes).unwrap();
        assert_eq!(run.to_bytes(), sound, "byte {place}, mask {mask}");
    }
}

#[test]
fn worse_damage_is_never_read() {
    let sound = finished("4x20");
    for place in 0..sound.len() - 73 {
        assert!(Run::from_bytes(&sound[..place]).is_err());
        let mut bytes = sound.clone();
        bytes[place] ^= 1;
        bytes[place + 2] ^= 1;
        assert!(Run::from_bytes(&bytes).is_err() || place + 2 >= sound.len() - 73, "byte {place}");
    }
}

#[test]
fn a_copy_in_text_mode_is_read() {
    let sound = finished("5");
    let copy = format!("\u{feff}{}\r\n", str::from_utf8(&sound).unwrap().replace('\n', " \r\n"));
    assert_eq!(Run::from_bytes(copy.as_bytes()).unwrap().to_bytes(), sound);
}

#[test]
fn a_flipped_bit_in_every_file_costs_a_warning_and_no_work() {
    let scratch = tempfile::tempdir().unwrap();
    compute(scratch.path(), &job("8"), Shard::WHOLE);
    for path in crate::files(scratch.path()) {
        let mut bytes = fs::read(&path).unwrap();
        let middle = bytes.len() / 3;
        bytes[middle] ^= 4;
        fs::write(path, bytes).unwrap();
    }
    let folder = Folder::open(scratch.path()).unwrap();
    assert_eq!(folder.warnings().iter().filter(|warning| warning.contains("mended")).count(), 2);
    assert_answers(folder.run(), &job("8"));
}

#[test]
fn a_ruined_file_costs_only_its_own_units() {
    let (scratch, job) = (tempfile::tempdir().unwrap(), job("9"));
    for index in 1..=3 {
        compute(scratch.path(), &job, shard(index, 3));
    }
    for name in ["job", "shard-2"] {
        fs::write(file_named(scratch.path(), name), "yosekit run 1\nboards 9x").unwrap();
    }
    let folder = Folder::open(scratch.path()).unwrap();
    assert_eq!(folder.warnings().len(), 2);
    assert_eq!(folder.run().status(Goal::Count, 3).unwrap().missing, [shard(2, 3)]);
    assert_answers(compute(scratch.path(), &job, shard(2, 3)).run(), &job);
    assert!(Folder::open(scratch.path()).unwrap().warnings().is_empty());
}

#[test]
fn a_later_format_is_refused_and_left_alone() {
    let sealed = forge(&finished("5"), |text| text.replace("yosekit run 1", "yosekit run 2"));
    for bytes in [&sealed[..], b"yosekit run 2\nanything at all"] {
        let scratch = tempfile::tempdir().unwrap();
        fs::write(scratch.path().join("job.yose"), bytes).unwrap();
        let error = Folder::create(scratch.path(), &job("5")).unwrap_err();
        assert!(error.cause().contains("format version 2"), "{error}");
        assert_eq!(crate::files(scratch.path()).len(), 1);
        assert_eq!(fs::read(scratch.path().join("job.yose")).unwrap(), bytes);
    }
}

#[test]
fn a_sound_check_does_not_excuse_nonsense() {
    for (from, to, cause) in [
        ("boards 5x5", "boards 5x6", "cannot cut the job"),
        ("boards 5x5", "boards 500x500", "cannot cut the job"),
        ("task ", "task sweep upright\ntask ", "cannot cut the job"),
        ("goal count 1", "goal count 0", "no meaning"),
        ("\n0 ", "\n99999 ", "suits no unit"),
        ("\n0 ", "\n0 0000000000000000", "suits no unit"),
        ("\n0 ", "\n0 00é", "no meaning"),
    ] {
        let error = Run::from_bytes(&forge(&finished("5"), |text| text.replace(from, to))).unwrap_err();
        assert!(error.cause().contains(cause), "{to}: {error}");
    }
}

#[test]
fn a_wrong_residue_is_blamed_and_its_pass_alone_is_done_again() {
    let (scratch, job) = (tempfile::tempdir().unwrap(), job("9"));
    let modulus = compute(scratch.path(), &job, Shard::WHOLE).run().residues().unwrap()[0].modulus;
    let path = file_named(scratch.path(), "all");
    fs::write(&path, miscomputed(&fs::read(&path).unwrap())).unwrap();

    let folder = Folder::open(scratch.path()).unwrap();
    let error = folder.run().tallies(&control()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::SelfCheck);
    assert!(error.cause().contains(&format!("modulus {modulus} is to blame")), "{error}");

    let (all, discarded) =
        (units_done(folder.run()), Folder::discard(&[scratch.path()], &[modulus]).unwrap());
    assert_eq!(discarded, folder.run().status(Goal::Residues, 1).unwrap().units);
    assert_eq!(units_done(Folder::open(scratch.path()).unwrap().run()), all - discarded);
    assert_answers(compute(scratch.path(), &job, Shard::WHOLE).run(), &job);
}

#[test]
fn two_results_for_one_unit_give_no_answer() {
    let sound = finished("9");
    let mut run = Run::from_bytes(&sound).unwrap();
    run.merge_bytes(&miscomputed(&sound)).unwrap();
    let run = Run::from_bytes(&run.to_bytes()).unwrap();
    assert_eq!(run.status(Goal::Count, 1).unwrap().units_disputed, 1);
    assert_eq!(run.tallies(&control()).unwrap_err().kind(), ErrorKind::SelfCheck);
    assert_eq!(run.residues().unwrap_err().kind(), ErrorKind::SelfCheck);

    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("all.0.yose"), run.to_bytes()).unwrap();
    assert_eq!(Folder::discard(&[scratch.path()], &[]).unwrap(), 1);
    assert_answers(compute(scratch.path(), &job("9"), Shard::WHOLE).run(), &job("9"));
}

//! The training pipeline, from nothing to weights that the engine loads.

use std::fs;

use crate::support::Folder;

const PLAY: &str = "train play shards --depth 1 --exact 6 --games 150";

/// The held-out error that `fit` prints for the last ten squares.
fn endgame_error(out: &str) -> f64 {
    let line = out.lines().find(|line| line.contains("1 to 10")).unwrap();
    line.split(' ').next_back().unwrap().parse().unwrap()
}

#[test]
fn weights_are_learned_from_nothing_and_loaded() {
    let folder = Folder::new();
    folder.run(&format!("{PLAY} --count 3")).exits(0);
    let fit = |flags| {
        let shards = "shards/0.shard shards/1.shard shards/2.shard";
        endgame_error(&folder.run(&format!("train fit w.bin {shards} {flags}")).exits(0).out)
    };
    let (untaught, slow) = (fit("--millions 0.0001"), fit("--millions 0.1 --rate 1"));
    let taught = fit("--millions 0.1");
    assert!(taught < 0.9 * untaught && taught < slow, "{taught} against {untaught} and {slow}");
    assert!((fit("--millions 0.0001 --from w.bin") - taught).abs() < 0.1);

    folder.run("train calibrate w.bin shards/2.shard --boards 60 --depth 3").exits(0);
    let search = |option| folder.feed(option, "go depth 5\n").exits(0).out;
    let score =
        |out: String| out.rsplit(" score ").next().unwrap().split(" nps").next().map(String::from);
    assert_ne!(score(search("-o EvalFile=w.bin")), score(search("")));
}

#[test]
fn a_shard_depends_only_on_its_number_and_is_never_made_twice() {
    let folder = Folder::new();
    let shard = |number| fs::read(folder.path(&format!("shards/{number}.shard"))).unwrap();
    folder.run(&format!("{PLAY} --count 2")).exits(0);
    let second = shard(1);
    assert_ne!(shard(0), second);
    fs::remove_file(folder.path("shards/1.shard")).unwrap();
    folder.write("shards/0.shard", "kept");
    folder.run(&format!("{PLAY} --count 2")).exits(0);
    assert_eq!((shard(0), shard(1)), (b"kept".into(), second));
    folder.run("train fit w.bin shards/0.shard shards/1.shard").exits(1).says("0.shard");
}

#[test]
fn a_job_that_would_never_end_is_refused() {
    let folder = Folder::new();
    folder.run("train play shards --count 1000001").exits(2).says("--count");
    folder.run("train play shards --exact 61").exits(2).says("--exact");
    for millions in ["0", "nan", "1000001", "inf"] {
        let fit = format!("train fit w.bin 0.shard 1.shard --millions {millions}");
        folder.run(&fit).exits(1).says("--millions");
    }
}

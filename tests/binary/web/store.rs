//! Nothing is lost: restarts, damage and a full disk.

use std::fs;
use std::time::Duration;

use redb::TableDefinition;
use serde_json::json;

use super::client::{Client, Server, WEB, has, play_out};
use crate::support::Folder;

const STORE: &str = "data/rooms.redb";

fn rejoin(server: &Server, old: &Client) -> (Client, serde_json::Value) {
    let mut client = server.client();
    let state = client.join(&old.room, old.token.as_deref());
    (client, state)
}

/// Writes a store with this version and these lines, each a code and a room.
fn write_store(folder: &Folder, version: u32, rooms: &str) {
    fs::create_dir_all(folder.path("data")).unwrap();
    let database = redb::Database::create(folder.path(STORE)).unwrap();
    let transaction = database.begin_write().unwrap();
    let about = TableDefinition::<&str, u32>::new("outflank-rooms");
    transaction.open_table(about).unwrap().insert("version", version).unwrap();
    let mut table = transaction.open_table(TableDefinition::<&str, &[u8]>::new("rooms")).unwrap();
    for (code, room) in rooms.lines().filter_map(|line| line.split_once(' ')) {
        table.insert(code, room.as_bytes()).unwrap();
    }
    drop(table);
    transaction.commit().unwrap();
}

#[test]
fn every_game_goes_on_after_a_kill_and_the_time_between_is_free() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let (mut running, mut finished, mut waiting) =
        (server.game(600), server.game(600), server.client());
    play_out(&mut running, "f5 d6 c3");
    finished[1].tell("resign");
    finished[1].tell("rematch");
    waiting.tell("create");
    let [hurried, _other] = server.game(3);
    drop(server);
    std::thread::sleep(Duration::from_secs(3));

    let server = Server::start(&folder, "");
    has(&rejoin(&server, &hurried).1, json!({ "turn": "black" }));
    let (mut white, state) = rejoin(&server, &running[1]);
    has(&state, json!({ "you": "white", "away": { "black": true, "white": false } }));
    has(&white.play(4, "d3"), json!({ "moves": "f5d6c3d3" }));
    let (mut first, state) = rejoin(&server, &finished[0]);
    has(&state, json!({ "winner": "black", "end": "resign" }));
    has(&first.tell("rematch"), json!({ "you": "white", "game": 2 }));
    has(&server.client().join(&waiting.room, None), json!({ "you": "white", "turn": "black" }));
}

#[test]
fn a_version_1_store_opens_whole() {
    let folder = Folder::new();
    write_store(&folder, 1, include_str!("../../data/rooms-v1.txt"));
    // What the lock file holds does not matter.
    folder.write("data/rooms.lock", "\0\0\0\x01");
    let server = Server::start(&folder, "");
    let state = server.client().join("K7M2QX", Some("0123456789abcdef0123456789abcdef"));
    has(&state, json!({ "you": "white", "moves": "f5d6", "move_seconds": 30, "game": 3 }));
    has(&state, json!({ "end": "resign", "rematch": { "black": true, "white": false } }));
    has(&state, json!({ "series": { "black": 1, "white": 2, "draws": 0 } }));
}

#[test]
fn a_damaged_or_foreign_store_is_refused_by_name_and_left_untouched() {
    let folder = Folder::new();
    let refuses = |why: &str| {
        let before = fs::read(folder.path(STORE)).unwrap();
        let run = folder.run(WEB).exits(1).says("rooms.redb").says(why);
        assert_eq!(run.err.lines().count(), 1);
        assert!(fs::read(folder.path(STORE)).unwrap() == before);
        fs::remove_file(folder.path(STORE)).unwrap();
    };
    let server = Server::start(&folder, "");
    play_out(&mut server.game(600), "f5 d6 c3");
    drop(server);
    let sound = fs::read(folder.path(STORE)).unwrap();
    let mut altered = sound.clone();
    for place in (0..sound.len()).filter(|&place| sound[place..].starts_with(b"f5d6c3")) {
        altered[place + 5] = b'4';
    }
    for (bytes, why) in [
        (&altered[..], "damaged"),
        (&sound[..sound.len() / 2], "damaged"),
        (&sound[..100], "damaged"),
        (b"", "not a store"),
        (b"f5d6\n", "not a store"),
    ] {
        fs::write(folder.path(STORE), bytes).unwrap();
        refuses(why);
    }
    redb::Database::create(folder.path(STORE)).unwrap();
    refuses("not a store");
    write_store(&folder, 2, "");
    refuses("needs a newer Outflank");
    write_store(&folder, 1, "K7M2QX {}");
    refuses("damaged");
}

#[cfg(target_os = "linux")]
#[test]
fn a_store_that_asks_for_too_much_memory_is_named() {
    let folder = Folder::new();
    drop(Server::start(&folder, ""));
    fs::File::options().write(true).open(folder.path(STORE)).unwrap().set_len(1 << 34).unwrap();
    let script = format!("-c 'ulimit -v 2000000; \"$OUTFLANK\" {WEB}'");
    let run = crate::support::Run::from(folder.command("sh", &script).output().unwrap());
    run.exits(1).says("out of memory").says("rooms.redb");
}

#[cfg(target_os = "linux")]
#[test]
fn with_a_full_disk_moves_are_refused_until_there_is_space() {
    use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, prlimit};

    use super::client::is_error;

    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let maximum = getrlimit(Resource::Fsize).maximum;
    let limit_files = |current| {
        let pid = Some(Pid::from_child(&server.child));
        prlimit(pid, Resource::Fsize, Rlimit { current, maximum }).unwrap();
    };
    let mut players = server.game(600);
    play_out(&mut players, "f5 d6");
    let [mut black, _white] = players;
    limit_files(Some(0));
    is_error(&black.play(3, "c3"), "storage");
    has(&black.next(), json!({ "moves": "f5d6", "turn": "black" }));
    is_error(&server.client().tell("create"), "storage");
    limit_files(maximum);
    while black.play(3, "c4")["code"] == "storage" {
        black.next();
        std::thread::sleep(Duration::from_millis(200));
    }
    let (_, said) = server.stop(Signal::KILL);
    assert!(said.contains("moves are refused") && said.contains("can be written again"), "{said}");
    has(&rejoin(&Server::start(&folder, ""), &black).1, json!({ "moves": "f5d6c4" }));
}

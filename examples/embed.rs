//! Searches on one thread, while another follows the progress and cancels.
//!
//! Run it with `cargo run --release --example embed`.

use std::error::Error;
use std::sync::mpsc;
use std::thread;

use outflank::{Control, Engine, Game, Goal, Limits};

const ENOUGH_DEPTH: u32 = 10;

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Game::new();
    for square in ["f5", "d6", "c3"] {
        game.play(square.parse()?)?;
    }
    let mut engine = Engine::new();
    engine.set_option("Threads", "2")?;

    // Clones of a control steer the same search.
    let control = Control::new();
    let (sender, progress) = mpsc::channel();
    let search = thread::spawn({
        let control = control.clone();
        move || {
            let endless = Limits::new().goal(Goal::Infinite);
            engine.search(game.position(), &endless, &control, |report| {
                sender.send(report.best().clone()).expect("the main thread is listening");
            })
        }
    });

    for line in progress {
        println!("depth {:2}: {} {:+.2}", line.depth, line.moves[0], line.score.discs());
        if line.depth >= ENOUGH_DEPTH {
            control.stop();
        }
    }
    let report = search.join().expect("the search does not panic")?;
    let best = report.best_move().ok_or("the game is over")?;
    println!("{best}, after {} positions in {:.1?}", report.nodes, report.time);
    Ok(())
}

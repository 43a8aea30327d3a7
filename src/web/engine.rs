//! `/engine`: the page's requests, answered in order and off the threads that serve the sockets.
//!
//! All visitors share a few engines, so neither their searches nor their tables can crowd out the
//! rooms.

use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::{Semaphore, SemaphorePermit, mpsc, watch};
use tokio::task::spawn_blocking;
use tokio::time::sleep;

use super::limits::Limits;
use super::socket::{Closing, Incoming, OUTBOX_MESSAGES, Outgoing};
use super::visitors::Visitors;
use crate::engine::Engine;
use crate::protocol::page::{Request, Session};
use crate::search::Control;
use crate::study::explorer::Database;
use crate::system::locks::lock;

/// How much longer a socket may be silent here: no ping can be answered during an upload.
pub const UPLOAD_TIME: Duration = Duration::from_secs(60);
/// When another search waits, an analysis makes way after so long, with the values that it has.
const ANALYSIS_TURN: Duration = Duration::from_secs(2);
/// Any other search, such as a review, would be left with nothing, and so gets longer.
const LONG_TURN: Duration = Duration::from_secs(30);
const TURN_CHECK: Duration = Duration::from_millis(50);
/// A larger message holds a file, and reading it counts as a search does.
const SMALL_BYTES: usize = 64 << 10;
const TIME_SPENT: &str = "you have used your share of this server's engine; try again in a minute";

pub struct Engines {
    games: Arc<Database>,
    own_games: usize,
    visitors: Visitors,
    /// The one used last comes first, since its table is likeliest to help.
    idle: Mutex<Vec<Engine>>,
    searches: Semaphore,
    /// The requests that need no search have a line of their own.
    quick_answers: Semaphore,
    /// Each search that waits for its turn holds a receiver.
    waiting: watch::Sender<()>,
}

/// One socket's side of the work.
struct Client {
    /// It is away while it answers.
    session: Option<Session>,
    address: IpAddr,
    outbox: mpsc::Sender<String>,
}

/// Charges a search while it runs, so that a visitor's other sockets cannot spend the same seconds.
struct Meter<'a> {
    visitors: &'a Visitors,
    address: IpAddr,
    read_at: Instant,
}

impl Meter<'_> {
    fn charge(&mut self) {
        let now = Instant::now();
        let spent = (now - std::mem::replace(&mut self.read_at, now)).as_secs_f64();
        self.visitors.with(self.address, |visitor| visitor.engine_seconds.spend(spent, now));
    }
}

/// Stops a search when it is dropped: when the next request comes, or the socket closes.
struct StopOnDrop(Control);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl Engines {
    pub fn new(limits: Limits, games: Database, visitors: Visitors) -> Self {
        let Limits { searches, own_games, .. } = limits;
        Self {
            games: games.into(),
            own_games,
            visitors,
            idle: Mutex::default(),
            searches: Semaphore::new(searches),
            quick_answers: Semaphore::new(searches + 1),
            waiting: watch::Sender::default(),
        }
    }

    pub async fn serve(self: Arc<Self>, address: IpAddr, incoming: Incoming, outgoing: Outgoing) {
        let (outbox, replies) = mpsc::channel(OUTBOX_MESSAGES);
        let (requests, mut queue) = mpsc::channel(1);
        let session = Session::new(Engine::new()).with_games(self.games.clone(), self.own_games);
        let mut client = Client { session: Some(session), address, outbox };
        // A task of its own, so that a search is charged and returns its engine whoever hangs up.
        tokio::spawn(async move {
            while let Some((bytes, control)) = queue.recv().await {
                self.answer(&mut client, bytes, control).await?;
            }
            Some(())
        });
        outgoing.send_during(replies, read(incoming, requests)).await;
    }

    /// Answers one message, unless the socket is past answering.
    async fn answer(&self, client: &mut Client, bytes: Vec<u8>, control: Control) -> Option<()> {
        // Replies can be large, so a client must read the last before it gets the next.
        drop(client.outbox.reserve_many(OUTBOX_MESSAGES).await.ok()?);
        let is_large = bytes.len() > SMALL_BYTES;
        match Request::parse(bytes) {
            Err(reply) => client.outbox.send(reply).await.ok(),
            Ok(request) if is_large || request.thinks() => {
                self.search(client, request, control).await
            }
            Ok(request) => {
                let _place = self.quick_answers.acquire().await;
                client.answer(request, control).await
            }
        }
    }

    async fn search(&self, client: &mut Client, request: Request, control: Control) -> Option<()> {
        let address = client.address;
        if self.seconds_left(address) < 1.0 {
            return client.outbox.try_send(request.refusal(TIME_SPENT)).ok();
        }
        // Those who hang up leave the line, or their uploads would pile up in it.
        let _turn = tokio::select! {
            turn = self.wait_for_turn(address) => turn?,
            () = client.outbox.closed() => return None,
        };
        let turn_time = if request.may_end_early() { ANALYSIS_TURN } else { LONG_TURN };
        let mut meter = Meter { visitors: &self.visitors, address, read_at: Instant::now() };
        let engine = lock(&self.idle).pop().unwrap_or_default();
        let own = client.change_engine(engine)?;
        let answered = tokio::select! {
            answered = client.answer(request, control.clone()) => answered,
            never = self.end_turn(&control, &mut meter, turn_time) => never,
        };
        meter.charge();
        lock(&self.idle).extend(client.change_engine(own));
        answered
    }

    fn seconds_left(&self, address: IpAddr) -> f64 {
        self.visitors.with(address, |visitor| visitor.engine_seconds.left(Instant::now()))
    }

    async fn wait_for_turn(&self, address: IpAddr) -> Option<SemaphorePermit<'_>> {
        let _waiting = self.waiting.subscribe();
        let place = self.visitors.with(address, |visitor| visitor.place_in_line.clone());
        let _in_line = place.lock().await;
        self.searches.acquire().await.ok()
    }

    /// Stops a search once its visitor's seconds are spent, or its turn is over. It never returns.
    async fn end_turn<T>(
        &self,
        control: &Control,
        meter: &mut Meter<'_>,
        turn_time: Duration,
    ) -> T {
        let (start, seconds) = (Instant::now(), self.seconds_left(meter.address));
        loop {
            sleep(TURN_CHECK).await;
            meter.charge();
            let (spent, is_awaited) = (start.elapsed(), self.waiting.receiver_count() > 0);
            if spent.as_secs_f64() >= seconds || (is_awaited && spent >= turn_time) {
                control.stop();
            }
        }
    }
}

impl Client {
    fn change_engine(&mut self, engine: Engine) -> Option<Engine> {
        Some(std::mem::replace(self.session.as_mut()?.engine(), engine))
    }

    async fn answer(&mut self, request: Request, control: Control) -> Option<()> {
        let (mut session, outbox) = (self.session.take()?, self.outbox.clone());
        let work = spawn_blocking(move || {
            let mut is_heard = true;
            session.answer(request, &control, &mut |reply| {
                is_heard &= outbox.try_send(reply).inspect_err(|_| control.stop()).is_ok();
            });
            (session, is_heard)
        });
        let (session, is_heard) = work.await.ok()?;
        self.session = Some(session);
        is_heard.then_some(())
    }
}

async fn read(
    mut incoming: Incoming,
    requests: mpsc::Sender<(Vec<u8>, Control)>,
) -> Result<Infallible, Closing> {
    let mut _latest;
    loop {
        let Some(message) = incoming.next().await? else { continue };
        let (bytes, control) = (message.into_data().into(), Control::new());
        _latest = StopOnDrop(control.clone());
        requests.send((bytes, control)).await.map_err(|_| Closing::Unresponsive)?;
    }
}

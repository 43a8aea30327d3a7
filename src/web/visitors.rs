//! What each address has used of its limits. None of it is stored.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::limits::{Allowance, HOUR, Limits};
use crate::system::locks::lock;

/// A household gets this many bits of an IPv6 address, and chooses the rest freely.
const NETWORK_BITS: u32 = 64;
/// The connections that an address may have for files, beyond those for its sockets.
const SPARE_CONNECTIONS: u32 = 64;

/// What an address may hold only so many of.
#[derive(Clone, Copy)]
pub enum ConnectionKind {
    /// Any connection, whatever it goes on to ask for.
    Tcp,
    Rooms,
    Engine,
}

pub struct Visitor {
    held: [u32; 3],
    pub new_rooms: Allowance,
    pub guesses: Allowance,
    pub engine_seconds: Allowance,
    /// Its one place in the line for the engine, however many sockets it has.
    pub place_in_line: Arc<tokio::sync::Mutex<()>>,
}

#[derive(Clone)]
pub struct Visitors {
    limits: Limits,
    all: Arc<Mutex<HashMap<IpAddr, Visitor>>>,
}

/// One connection that counts against its address, until this is dropped.
pub struct Ticket {
    visitors: Visitors,
    address: IpAddr,
    kind: ConnectionKind,
}

impl Visitors {
    pub fn new(limits: Limits) -> Self {
        Self { limits, all: Arc::default() }
    }

    pub fn with<T>(&self, address: IpAddr, work: impl FnOnce(&mut Visitor) -> T) -> T {
        let mut all = lock(&self.all);
        work(all.entry(network(address)).or_insert_with(|| Visitor {
            held: [0; 3],
            new_rooms: Allowance::new(self.limits.new_rooms, HOUR),
            guesses: Allowance::new(self.limits.guesses, HOUR),
            engine_seconds: Allowance::new(self.limits.engine_seconds, HOUR),
            place_in_line: Arc::default(),
        }))
    }

    /// A ticket, unless the address has all that it may.
    pub fn admit(&self, address: IpAddr, kind: ConnectionKind) -> Option<Ticket> {
        let Limits { connections, engine_connections, .. } = self.limits;
        let most = match kind {
            ConnectionKind::Rooms => connections,
            ConnectionKind::Engine => engine_connections,
            ConnectionKind::Tcp => {
                connections.saturating_add(engine_connections).saturating_add(SPARE_CONNECTIONS)
            }
        };
        let admitted = self.with(address, |visitor| {
            let count = &mut visitor.held[kind as usize];
            (*count < most).then(|| *count += 1)
        });
        admitted.map(|()| Ticket { visitors: self.clone(), address, kind })
    }

    /// Forgets those who hold nothing and have their allowances back.
    pub fn forget_idle(&self, now: Instant) {
        lock(&self.all).retain(|_, visitor| {
            let allowances = [visitor.new_rooms, visitor.guesses, visitor.engine_seconds];
            visitor.held != [0; 3] || !allowances.iter().all(|allowance| allowance.is_whole(now))
        });
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.visitors.with(self.address, |visitor| visitor.held[self.kind as usize] -= 1);
    }
}

fn network(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => {
            Ipv6Addr::from(address.to_bits() & !(u128::MAX >> NETWORK_BITS)).into()
        }
        address => address,
    }
}

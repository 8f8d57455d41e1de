//! What is left of each page in a damaged log. It needs neither the snapshot nor the tree.

use std::collections::{BTreeMap, HashMap};
use std::io;

use super::is_damage;
use super::log::{Kind, Log, Message, Place};
use super::node::{Change, Entries, Node};
use super::tree::FIRST_NODE;
use crate::store::embedded::layout;

pub struct Scavenged {
    pages: BTreeMap<u64, Remains>,
    /// The first key of each page that has lost its base, as its neighbour gives it.
    lows: HashMap<u64, Vec<u8>>,
}

#[derive(Default)]
struct Remains {
    /// The latest base that can be read, or the message that freed the page.
    start: Option<Message>,
    changes: Vec<Place>,
}

impl Scavenged {
    pub fn read(log: &Log) -> io::Result<Self> {
        let mut pages = BTreeMap::<u64, Remains>::new();
        for offset in log.segments() {
            for message in log.read_what_is_left(offset)?.surviving_messages() {
                let is_readable = message.place.blob.is_none_or(|blob| matches!(log.blob(blob), Ok(Some(_))));
                if is_readable && message.page >= FIRST_NODE && !matches!(message.kind, Kind::Padding | Kind::Cancelled)
                {
                    pages.entry(message.page).or_default().add(message);
                }
            }
        }
        pages.values_mut().for_each(|page| page.changes.sort_by_key(|change| change.position));
        let mut found = Self { pages, lows: HashMap::new() };
        let baseless = |page: &u64| found.pages.get(page).is_some_and(|remains| remains.base().is_none());
        let mut lows = HashMap::new();
        for page in found.pages() {
            let neighbour = found.base(log, page)?.and_then(|node| Some((node.next.filter(baseless)?, node.high)));
            lows.extend(neighbour);
        }
        found.lows = lows;
        Ok(found)
    }

    pub fn pages(&self) -> impl Iterator<Item = u64> {
        self.pages.keys().copied()
    }

    /// They may be out of date, and another page may have the same keys.
    pub fn entries(&self, log: &Log, page: u64) -> io::Result<Entries> {
        let mut node = self.base(log, page)?.unwrap_or_default();
        let low = self.lows.get(&page).unwrap_or(&node.low).clone();
        for &change in &self.pages[&page].changes {
            // The prefix that the base names is not used, since a later base with another may be lost.
            if let Some(body) = unless_damaged(log.body(page, change))?
                && let Some(Change::Write { key, value }) = Change::parse(&body)
                && let Some(key) = layout::complete_key(&low, key)
            {
                node.write(key, value);
            }
        }
        Ok(node.entries)
    }

    fn base(&self, log: &Log, page: u64) -> io::Result<Option<Node>> {
        let Some(base) = self.pages[&page].base() else { return Ok(None) };
        Ok(unless_damaged(log.body(page, base))?.and_then(|body| Node::parse(&body)))
    }
}

impl Remains {
    fn base(&self) -> Option<Place> {
        self.start.filter(|start| start.kind == Kind::Base).map(|start| start.place)
    }

    /// Segments come in any order.
    fn add(&mut self, message: Message) {
        if self.start.is_some_and(|start| start.place.position > message.place.position) {
            return;
        }
        if message.kind == Kind::Change {
            self.changes.push(message.place);
        } else {
            self.changes.retain(|change| change.position > message.place.position);
            self.start = Some(message);
        }
    }
}

fn unless_damaged<T>(read: io::Result<T>) -> io::Result<Option<T>> {
    read.map(Some).or_else(|error| if is_damage(&error) { Ok(None) } else { Err(error) })
}

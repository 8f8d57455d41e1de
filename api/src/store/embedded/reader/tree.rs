//! The tree that sled would serve, checked from its root to every leaf.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io;

use super::bytes::Bytes;
use super::damage;
use super::log::Log;
use super::node::{Change, Entries, Node};
use super::recovery::recover;
use super::snapshot::Page;

/// The page that names each tree's root. It and the page after it are no nodes.
const ROOTS: u64 = 0;
pub const FIRST_NODE: u64 = 2;
const TREE_NAME: &[u8] = b"__sled__default";

pub struct Tree {
    pages: BTreeMap<u64, Page>,
    /// In the order of their keys.
    pub leaves: Vec<u64>,
}

impl Tree {
    /// Reads every page once, and shows each leaf's entries.
    pub fn check(log: &Log, mut visit: impl FnMut(Entries)) -> io::Result<Self> {
        let mut tree = Self { pages: recover(log)?, leaves: Vec::new() };
        let (mut leftmost, mut seen) = (tree.root(log)?, HashSet::new());
        // The children that the level above names. sled may not have told it of the latest yet.
        let mut awaited = HashMap::new();
        while leftmost.is_some() {
            let (mut next, mut low, mut below) = (leftmost.take(), Vec::new(), HashMap::new());
            while let Some(page) = next {
                let node = tree.node(log, page)?;
                let is_as_named = awaited.remove(&page).is_none_or(|named| named == node.low);
                if !seen.insert(page) || !is_as_named || node.low != low || node.high.is_empty() != node.next.is_none()
                {
                    return Err(mismatch());
                }
                leftmost = leftmost.or(node.children.first().map(|&(_, child)| child));
                if node.children.is_empty() {
                    tree.leaves.push(page);
                    visit(node.entries);
                }
                let staying = node.children.into_iter().filter(|&(_, child)| Some(child) != node.leaving);
                below.extend(staying.map(|(low, child)| (child, low)));
                (next, low) = (node.next, node.high);
            }
            if !std::mem::replace(&mut awaited, below).is_empty() {
                return Err(mismatch());
            }
        }
        // sled also reads the pages that no key leads to, when it moves them.
        for (&number, page) in tree.pages.iter().filter(|(number, _)| !seen.contains(*number)) {
            let (first, changes) = match page {
                Page::Free(place) => (place, &[][..]),
                Page::Used { base, changes } => (base, &changes[..]),
            };
            [first].into_iter().chain(changes).try_for_each(|&place| log.body(number, place).map(drop))?;
        }
        Ok(tree)
    }

    pub fn entries(&self, log: &Log, leaf: u64) -> io::Result<Entries> {
        Ok(self.node(log, leaf)?.entries)
    }

    /// There is none until the first start has got that far.
    fn root(&self, log: &Log) -> io::Result<Option<u64>> {
        let Some(&Page::Used { base, .. }) = self.pages.get(&ROOTS) else { return Ok(None) };
        let body = log.body(ROOTS, base)?;
        let mut bytes = Bytes(&body);
        let mut roots = std::iter::from_fn(|| Some((bytes.string()?, bytes.number()?)));
        Ok(roots.find_map(|(name, root)| (name == TREE_NAME).then_some(root)))
    }

    fn node(&self, log: &Log, page: u64) -> io::Result<Node> {
        let Some(Page::Used { base, changes }) = self.pages.get(&page) else { return Err(mismatch()) };
        let mut node = Node::parse(&log.body(page, *base)?).ok_or_else(mismatch)?;
        for &change in changes {
            Change::parse(&log.body(page, change)?).and_then(|change| node.apply(change)).ok_or_else(mismatch)?;
        }
        Ok(node)
    }
}

fn mismatch() -> io::Error {
    damage("the pages of sled/db do not fit together")
}

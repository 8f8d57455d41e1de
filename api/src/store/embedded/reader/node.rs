//! A page of sled's tree, and a change to one.

use std::collections::BTreeMap;

use super::bytes::Bytes;

/// Whole keys, and their values.
pub type Entries = BTreeMap<Vec<u8>, Vec<u8>>;

#[derive(Default)]
pub struct Node {
    /// It has the keys from `low` to before `high`. An empty `high` is no bound.
    pub low: Vec<u8>,
    pub high: Vec<u8>,
    /// The page that goes on from `high`.
    pub next: Option<u64>,
    /// Keys are written without this many bytes of `low`.
    prefix: usize,
    /// Only a leaf has entries, and only an index has children, each with its `low`.
    pub entries: Entries,
    pub children: Vec<(Vec<u8>, u64)>,
    /// A child that is being merged into its neighbour, and may be gone already.
    pub leaving: Option<u64>,
}

pub enum Change<'a> {
    /// The key lacks its page's prefix. No value is a removal.
    Write {
        key: &'a [u8],
        value: Option<&'a [u8]>,
    },
    ChildLeaves(u64),
    ChildHasLeft,
    Leaves,
}

impl Node {
    pub fn parse(body: &[u8]) -> Option<Self> {
        let mut bytes = Bytes(body);
        let mut page = || bytes.number().map(|page| (page != 0).then_some(page));
        let (next, leaving) = (page()?, page()?);
        let (_is_leaving, prefix) = (bytes.byte()?, bytes.byte()?.into());
        let (low, high) = (bytes.string()?.to_vec(), bytes.string()?.to_vec());
        let mut node = Self { low, high, next, prefix, leaving, ..Self::default() };
        let is_leaf = bytes.byte()? == 0;
        let keys: Vec<_> = (0..bytes.number()?).map(|_| node.whole_key(bytes.string()?)).collect::<Option<_>>()?;
        for key in keys {
            if is_leaf {
                node.entries.insert(key, bytes.string()?.to_vec());
            } else {
                node.children.push((key, bytes.number()?));
            }
        }
        Some(node)
    }

    fn whole_key(&self, rest: &[u8]) -> Option<Vec<u8>> {
        Some([self.low.get(..self.prefix)?, rest].concat())
    }

    pub fn apply(&mut self, change: Change) -> Option<()> {
        match change {
            Change::Write { key, value } => self.write(self.whole_key(key)?, value),
            Change::ChildLeaves(child) => self.leaving = Some(child),
            Change::ChildHasLeft => {
                let gone = self.leaving.take()?;
                self.children.retain(|&(_, child)| child != gone);
            }
            Change::Leaves => {}
        }
        Some(())
    }

    pub fn write(&mut self, key: Vec<u8>, value: Option<&[u8]>) {
        match value {
            Some(value) => self.entries.insert(key, value.to_vec()),
            None => self.entries.remove(&key),
        };
    }
}

impl<'a> Change<'a> {
    pub fn parse(body: &'a [u8]) -> Option<Self> {
        let mut bytes = Bytes(body);
        Some(match bytes.byte()? {
            0 => Self::Write { key: bytes.string()?, value: Some(bytes.string()?) },
            1 => Self::Write { key: bytes.string()?, value: None },
            2 => Self::ChildLeaves(bytes.number()?),
            3 => Self::ChildHasLeft,
            4 => Self::Leaves,
            _ => return None,
        })
    }
}

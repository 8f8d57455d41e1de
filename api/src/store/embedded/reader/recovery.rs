//! The pages that sled would find if it opened the log. This follows sled's recovery step by step, so
//! that what is checked is what will be served.

use std::collections::BTreeMap;
use std::io;

use super::log::{Kind, Log, MESSAGE_HEADER, Message, SEGMENT, SEGMENT_HEADER};
use super::snapshot::{Page, Snapshot};
use super::{damage, is_damage};

pub fn recover(log: &Log) -> io::Result<BTreeMap<u64, Page>> {
    let mut snapshot = Snapshot::read(&log.directory)?;
    let first = snapshot.end / SEGMENT * SEGMENT;
    let (mut segments, mut settled) = (BTreeMap::new(), first);
    for offset in log.segments() {
        let header = log.read(offset, SEGMENT_HEADER as u64)?.segment_header();
        if let Some(header) = header.filter(|header| header.position >= first) {
            settled = settled.max(header.settled);
            if header.position % SEGMENT != 0 || segments.insert(header.position, offset).is_some() {
                return Err(damage(format!("the segment at byte {offset} of sled/db is out of place")));
            }
        }
    }

    // Before its tail the log has gaps, where segments were used again. In the tail, the first gap is its end.
    let tail = settled / SEGMENT * SEGMENT;
    let (mut next, mut end) = (tail, 0);
    if segments.contains_key(&tail) {
        for (&position, &offset) in segments.range(..tail) {
            replay(log, position, offset, false, &mut snapshot)?;
        }
    }
    while let Some(&offset) = segments.get(&next) {
        let is_complete;
        (end, is_complete) = replay(log, next, offset, true, &mut snapshot)?;
        if !is_complete {
            break;
        }
        next += SEGMENT;
    }

    if end < snapshot.end && snapshot.end % SEGMENT != 0 {
        return Err(damage("sled/db cannot be read as far as it was written before the last start"));
    }
    if snapshot.pages.keys().zip(0..).any(|(&page, expected)| page != expected) {
        return Err(damage("a page is missing from sled/db"));
    }
    Ok(snapshot.pages)
}

/// Returns the position where it stopped, and whether that is the segment's proper end.
fn replay(log: &Log, start: u64, offset: u64, in_tail: bool, snapshot: &mut Snapshot) -> io::Result<(u64, bool)> {
    let (segment, mut position) = (log.read(offset, SEGMENT)?, start + SEGMENT_HEADER as u64);
    if !in_tail && (segment.len() as u64) < SEGMENT {
        return Err(log.cut());
    }
    while position - start <= SEGMENT - MESSAGE_HEADER {
        let message = segment.message((position - start) as usize);
        let Some(message) = message.filter(|message| message.place.position == position) else {
            return Ok((position, false));
        };
        match message.place.blob.map(|blob| log.blob(blob)) {
            _ if message.kind == Kind::Padding => break,
            Some(Err(error)) if in_tail && is_damage(&error) => return Ok((position, false)),
            Some(Err(error)) => return Err(error),
            Some(Ok(None)) => {}
            _ if position < snapshot.end => {}
            _ => apply(message, &mut snapshot.pages),
        }
        position += message.place.size;
    }
    Ok((position, true))
}

fn apply(Message { kind, page, place, .. }: Message, pages: &mut BTreeMap<u64, Page>) {
    match (kind, pages.get_mut(&page)) {
        (Kind::Base, _) => drop(pages.insert(page, Page::Used { base: place, changes: Vec::new() })),
        (Kind::Free, _) => drop(pages.insert(page, Page::Free(place))),
        (Kind::Change, Some(Page::Used { changes, .. })) => changes.push(place),
        _ => {}
    }
}

/// Fails if recovery would stop short of messages in the same segment. A crash leaves a log that ends,
/// so this tells of damage where nothing else says how far the log should go.
pub fn check_for_holes(log: &Log) -> io::Result<()> {
    let known = Snapshot::read(&log.directory)?.end;
    for offset in log.segments() {
        let segment = log.read(offset, SEGMENT)?;
        let header = segment.segment_header();
        let mut expected = if header.is_some() { offset + SEGMENT_HEADER as u64 } else { offset };
        for Message { place, .. } in segment.surviving_messages() {
            let is_stale = header.as_ref().is_some_and(|header| place.position < header.position);
            if place.offset != expected && place.position >= known && !is_stale {
                return Err(damage(format!("the record at byte {expected} of sled/db is unreadable")));
            }
            expected = place.offset + place.size;
        }
    }
    Ok(())
}

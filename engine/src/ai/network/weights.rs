//! The files of weights. Each is a header and then its networks: a policy for each [stage](super::Stage),
//! one critic, or one reader.

use super::Network;

/// It holds the fingerprint of the inputs, and keeps each row of weights on its own cache lines.
pub(super) const HEADER_BYTES: usize = 64;

#[repr(align(64))]
struct Aligned<Bytes: ?Sized>(Bytes);

static POLICY_FILE: &Aligned<[u8]> = &Aligned(*include_bytes!("../../../weights/policy.bin"));
static CRITIC_FILE: &Aligned<[u8]> = &Aligned(*include_bytes!("../../../weights/critic.bin"));
static READER_FILE: &Aligned<[u8]> = &Aligned(*include_bytes!("../../../weights/reader.bin"));

/// The files of the policy, the critic and the reader, as they are compiled in.
pub(super) const fn built_in() -> [&'static [u8]; 3] {
    [&POLICY_FILE.0, &CRITIC_FILE.0, &READER_FILE.0]
}

/// The networks of a file, if it has the size for so many with this many inputs.
pub(super) const fn read<const COUNT: usize>(file: &[u8], inputs: usize) -> Option<[Network<'_>; COUNT]> {
    let Some((_, bytes)) = file.split_at_checked(HEADER_BYTES) else { return None };
    let Some((first, mut rest)) = Network::read(bytes, inputs) else { return None };
    let (mut networks, mut count) = ([first; COUNT], 1);
    while count < COUNT {
        let Some(next) = Network::read(rest, inputs) else { return None };
        (networks[count], rest) = next;
        count += 1;
    }
    if rest.is_empty() { Some(networks) } else { None }
}

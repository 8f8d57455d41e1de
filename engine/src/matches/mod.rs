//! A match between any two players: the score, the alternating lead, and what each of them sees.

mod contest;
mod contestant;
mod event;
mod match_deal;
mod target;

pub use contest::Match;
pub use contestant::Contestant;
pub use event::MatchEvent;
pub use match_deal::MatchDeal;
pub use target::Target;

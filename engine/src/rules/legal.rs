//! Which actions are legal. Listing them and explaining a refusal ask the same questions.

use super::{IllegalAction, Rule, Table};
use crate::cards::{Action, ActionKind, ActionSet, Card, CardSet, Rank};

fn require(holds: bool, rule: Rule) -> Result<(), Rule> {
    if holds { Ok(()) } else { Err(rule) }
}

impl Table {
    /// What the player to move may do with this hand. Empty once the deal is over.
    #[inline(always)]
    pub fn legal_actions(&self, hand: CardSet) -> ActionSet {
        if self.outcome.is_some() {
            return ActionSet::EMPTY;
        }
        if let Some(led) = self.led {
            return ActionSet::plays(self.duty(led, hand).map_or(hand, |(cards, _)| cards & hand));
        }
        let mut actions = ActionSet::plays(hand);
        let queens = hand.married_queens();
        if !queens.is_empty() && self.may_call().is_ok() {
            let pairs = queens | CardSet::from_bits(queens.bits() << 1);
            actions = actions.union(ActionSet::marriages(pairs & self.marriage_leads()));
        }
        if self.may_exchange(hand).is_ok() {
            actions = actions.with(Action::EXCHANGE);
        }
        if self.may_close().is_ok() {
            actions = actions.with(Action::CLOSE);
        }
        actions
    }

    /// Whether the player to move may take this action with this hand, and if not, why not.
    pub fn check(&self, hand: CardSet, action: Action) -> Result<(), IllegalAction> {
        self.broken_rule(hand, action).map_err(|rule| IllegalAction { action, rule })
    }

    fn broken_rule(&self, hand: CardSet, action: Action) -> Result<(), Rule> {
        require(self.outcome.is_none(), Rule::DealOver)?;
        match action.kind() {
            ActionKind::Play(card) => {
                require(hand.contains(card), Rule::CardNotInHand)?;
                let duty = self.led.and_then(|led| self.duty(led, hand));
                duty.map_or(Ok(()), |(cards, rule)| require(cards.contains(card), rule))
            }
            _ if self.led.is_some() => Err(Rule::NeedsLead),
            ActionKind::Marry(card) => {
                require(hand.includes(CardSet::marriage(card.suit())), Rule::NeedsKingAndQueen)?;
                self.may_call()?;
                require(self.marriage_leads().contains(card), Rule::KingLeadsMarriage)
            }
            ActionKind::Exchange => self.may_exchange(hand),
            ActionKind::Close => self.may_close(),
        }
    }

    /// The kinds of answer that the strict rules demand, in order.
    #[inline(always)]
    fn duties(&self, led: Card) -> [(CardSet, Rule); 3] {
        [
            (CardSet::above(led), Rule::MustBeat),
            (CardSet::of_suit(led.suit()), Rule::MustFollowSuit),
            (CardSet::of_suit(self.trump), Rule::MustTrump),
        ]
    }

    /// The first duty that this hand can meet.
    #[inline(always)]
    fn duty(&self, led: Card, hand: CardSet) -> Option<(CardSet, Rule)> {
        if self.talon_is_open() {
            return None;
        }
        self.duties(led).into_iter().find(|(cards, _)| !(*cards & hand).is_empty())
    }

    /// The cards that the player to move cannot hold, given that they answer with `answer`.
    pub(crate) fn ruled_out_by(&self, answer: Card) -> CardSet {
        let Some(led) = self.led.filter(|_| !self.talon_is_open()) else {
            return CardSet::EMPTY;
        };
        let unmet = self.duties(led).into_iter().take_while(|(cards, _)| !cards.contains(answer));
        unmet.fold(CardSet::EMPTY, |not_held, (cards, _)| not_held | cards)
    }

    pub(crate) fn marriage_leads(&self) -> CardSet {
        if self.rules.queen_leads_marriage { CardSet::ALL } else { CardSet::of_rank(Rank::King) }
    }

    fn may_call(&self) -> Result<(), Rule> {
        require(self.rules.calls_before_trick || self.has_trick[self.turn], Rule::NeedsTrick)
    }

    fn may_touch_talon(&self) -> Result<(), Rule> {
        require(self.closing.is_none(), Rule::TalonClosed)?;
        require(self.face_down > 0, Rule::TalonUsedUp)
    }

    fn may_exchange(&self, hand: CardSet) -> Result<(), Rule> {
        self.may_touch_talon()?;
        require(hand.contains(self.trump_jack()), Rule::NeedsTrumpJack)?;
        require(self.face_down > 1 || self.rules.late_exchange, Rule::TooLateToExchange)?;
        self.may_call()
    }

    fn may_close(&self) -> Result<(), Rule> {
        require(self.rules.closing, Rule::NoClosing)?;
        self.may_touch_talon()?;
        require(self.face_down > 1 || self.rules.late_close, Rule::TooLateToClose)
    }
}

//! Reasons with at most one card face down.

use super::{close, for_the_match};
use crate::ai::{Solver, ties};
use crate::cards::{Action, Card};
use crate::coach::explanation::{Explanation, ReasonCode};
use crate::coach::study::{ROUNDING, Rated};
use crate::deal::View;
use crate::rules::{HiddenCards, Position};

pub(super) fn compare(view: &View, better: &Rated, worse: &Rated) -> Explanation {
    let split = guarantee_or_likely(better, worse).or_else(|| guarantee_or_likely(worse, better));
    let capped = || close::compare(view.table(), better, worse).filter(|it| it.code == ReasonCode::CloseCapsLoss);
    let for_match = for_the_match(better, worse);
    if let Some(reason) = split.or_else(|| capped().filter(|_| for_match.is_none())) {
        return reason;
    }
    let cases = |rated: &Rated| rated.guarantee.as_ref().map(|guarantee| guarantee.cases.clone());
    let (card, [line, worse_line]) = example(view, better, worse).unwrap_or_default();
    Explanation {
        cases: cases(better),
        worse_cases: cases(worse),
        card,
        line,
        worse_line,
        ..for_match.unwrap_or_else(|| Explanation::between(ReasonCode::Cases, better.action, worse.action))
    }
}

fn guarantee_or_likely(surer: &Rated, likelier: &Rated) -> Option<Explanation> {
    let gaps = [
        surer.sure_worth() - likelier.sure_worth(),
        surer.value - likelier.value,
        likelier.worth - surer.worth,
        likelier.likely_value - surer.likely_value,
    ];
    gaps.iter().all(|&gap| gap > ROUNDING).then(|| Explanation {
        amounts: Some([surer.value, likelier.value]),
        likely_amounts: Some([surer.likely_value, likelier.likely_value]),
        ..Explanation::between(ReasonCode::GuaranteeOrLikely, surer.action, likelier.action)
    })
}

type Lines = [Option<Vec<Action>>; 2];

/// Where the cases alone say nothing of how: a face-down card, if there is one, and best play after each action.
fn example(view: &View, better: &Rated, worse: &Rated) -> Option<(Option<Card>, Lines)> {
    let only_case = |rated: &Rated| match rated.guarantee.as_ref()?.cases.as_slice() {
        [case] => Some(case.clone()),
        _ => None,
    };
    let (cases, solver) = ([only_case(better)?, only_case(worse)?], &mut Solver::new());
    let mut talons = cases[0].cards.iter().copied().map(Some).chain(cases[0].cards.is_empty().then_some(None));
    talons.find_map(|card| {
        let hidden = HiddenCards::new(view.seat.first_of([view.hand, view.unseen() - card]), card.as_slice());
        let start = Position { table: *view.table(), hidden };
        // Seeing the card must not be worth anything, or the line would not end as its case says.
        let mut pairs = [better, worse].into_iter().zip(&cases);
        let fits =
            pairs.all(|(rated, case)| solver.value_for(&start.after(rated.action), view.seat) == case.game_points);
        fits.then(|| (card, [better, worse].map(|rated| best_play(start, rated.action, solver))))
    })
}

/// The action, and both sides' best ones after it.
fn best_play(start: Position, first: Action, solver: &mut Solver) -> Option<Vec<Action>> {
    let (mut position, mut line) = (start.after(first), vec![first]);
    while position.table.outcome.is_none() {
        let values = solver.solve_actions(&position);
        let most = values.iter().map(|&(_, value)| value).max()?;
        let best = values.iter().filter(|&&(_, value)| value == most).map(|&(action, _)| action);
        let action = ties::first(&position.table, position.hand(position.table.turn.other()), best)?;
        position.apply(action);
        line.push(action);
    }
    Some(line)
}

//! The coach's figures and reasons, laid out for the terminal.

use std::io::{self, Write};

use schnapps_engine::{Advice, Analysis, CoachReport, PlayDecision, PlayReview, ReasonCode, Row};

use crate::cli::screen::Screen;

/// The width at which a reason is broken into lines.
const REASON_WIDTH: usize = 76;

impl<W: Write> Screen<W> {
    pub fn analysis(&mut self, Analysis { actions, holdings, .. }: &Analysis) -> io::Result<()> {
        let Some(first) = actions.first() else { return Ok(()) };
        let no_best = matches!(first.reason.code, ReasonCode::OnlyMove | ReasonCode::AllEqual);
        self.say(match first.match_chance {
            _ if no_best => "Expected game points:",
            Some(_) => "Expected game points, best first for the match:",
            None => "Expected game points, best first:",
        })?;
        actions.iter().try_for_each(|advice| self.row(&Row::new(advice.action, figures(advice))))?;
        self.reason("", &first.reason.text)?;
        let mut likely: Vec<_> = holdings.iter().filter(|(_, chance)| **chance >= 0.5).collect();
        likely.sort_by(|a, b| b.1.total_cmp(a.1));
        let likely: Vec<_> = likely.iter().map(|(card, chance)| format!("{card} {}", percent(**chance))).collect();
        match likely.is_empty() {
            true => Ok(()),
            false => self.say_with_cards(&format!("The opponent probably holds: {}.", likely.join(", "))),
        }
    }

    /// A decision's line, and the reason if it is a mistake or was a close.
    pub fn decision(&mut self, decision: &PlayDecision) -> io::Result<()> {
        let text = format!("{:<9} {}", decision.played.to_string(), verdict(decision));
        self.row(&Row::new(format!("Trick {}", decision.view.tricks.len() + 1), text))?;
        let explained = decision.mistake || decision.played == schnapps_engine::Action::CLOSE;
        if explained { self.reason("    ", &decision.reason.text) } else { Ok(()) }
    }

    pub fn review_summary(&mut self, review: &PlayReview) -> io::Result<()> {
        review.opponent_close.iter().try_for_each(|reason| self.reason("", &reason.text))?;
        self.say(match review.decisions.iter().filter(|decision| decision.mistake).count() {
            0 => "On what you could know, you made no clear mistake.".to_owned(),
            1 => "On what you could know, you made 1 clear mistake.".to_owned(),
            count => format!("On what you could know, you made {count} clear mistakes."),
        })
    }

    pub fn report(&mut self, report: &CoachReport) -> io::Result<()> {
        let figures = |result: i16, luck: f64, estimate: bool, error_rate: f64| {
            let about = if estimate { "about " } else { "" };
            format!("result {result:+}, luck {about}{luck:+.1}, {error_rate:.2} given away a decision")
        };
        self.say("In game points:")?;
        for deal in &report.deals {
            let text = figures(deal.result, deal.luck, deal.luck_is_estimate, deal.error_rate);
            self.row(&Row::new(format!("Deal {}", deal.deal), text))?;
        }
        self.row(&Row::new("In all", figures(report.result, report.luck, report.luck_is_estimate, report.error_rate)))?;
        let CoachReport { decisions, inaccuracies, mistakes, blunders, .. } = report;
        self.say(format_args!(
            "Unforced decisions: {decisions}. Inaccuracies: {inaccuracies}. Mistakes: {mistakes}. Blunders: {blunders}."
        ))?;
        report.grade.iter().try_for_each(|level| self.say(format_args!("Your play was most like {level}.")))?;
        report.worst.iter().try_for_each(|worst| {
            let (decision, trick) = (&worst.decision, worst.decision.view.tricks.len() + 1);
            let (played, best, cost) = (decision.played, decision.best, match_cost(decision.match_loss));
            self.say(format_args!("Deal {}, trick {trick}: {best} was better than {played}{cost}.", worst.deal))?;
            self.reason("    ", &decision.reason.text)
        })
    }

    pub fn reason(&mut self, indent: &str, text: &str) -> io::Result<()> {
        let mut line = String::new();
        for word in text.split(' ') {
            if indent.len() + line.chars().count() + word.len() > REASON_WIDTH {
                self.say_with_cards(&format!("{indent}{}", std::mem::take(&mut line).trim_end()))?;
            }
            line.extend([word, " "]);
        }
        self.say_with_cards(&format!("{indent}{}", line.trim_end()))
    }
}

fn figures(advice: &Advice) -> String {
    let mut text = format!("{:+.2} {}", advice.value, accuracy(advice.exact, advice.margin));
    if (advice.likely_value - advice.value).abs() >= 0.005 {
        text += &format!(", likely {:+.2}", advice.likely_value);
    }
    text += &format!(", wins the deal {}", percent(advice.win_chance));
    text + &advice.match_chance.map(|chance| format!(", the match {}", percent(chance))).unwrap_or_default()
}

fn verdict(decision: &PlayDecision) -> String {
    let PlayDecision { best, loss, exact, margin, .. } = *decision;
    let accuracy = accuracy(exact, margin);
    match decision.severity {
        _ if decision.forced => "forced".into(),
        _ if decision.reason.code == ReasonCode::AllEqual => "all moves were equal".into(),
        _ if best == decision.played => "nothing was better".into(),
        Some(severity) => {
            format!(
                "{severity}: {best} was better, by {loss:.2} game points {accuracy}{}",
                match_cost(decision.match_loss)
            )
        }
        None => format!("fine: {best} may be better, by {loss:.2} {accuracy}"),
    }
}

fn match_cost(match_loss: Option<f64>) -> String {
    match_loss.map(|loss| format!(", for {:.1}% of the match", 100.0 * loss)).unwrap_or_default()
}

fn accuracy(exact: bool, margin: f64) -> String {
    if exact { "(exact)".into() } else { format!("(± {margin:.2})") }
}

fn percent(chance: f64) -> String {
    format!("{:.0}%", 100.0 * chance)
}

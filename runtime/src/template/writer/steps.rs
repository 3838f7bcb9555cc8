//! Sends each step to the method that does it.

use super::for_both_outputs;
use crate::template::piece::{Held, Piece};
use crate::template::step::{Action, Cue, Next, Place, Step};

for_both_outputs!(
    impl Writer {
        /// Does all steps, with the pieces of each hole in turn, until there is a fault to report.
        pub(super) fn run(&mut self, mut steps: &[Step<'_>], holes: &[&[Held<'_>]]) {
            let mut hole = 0;
            while let [step, later @ ..] = steps {
                if step.0.has_value() {
                    self.state.enter_hole(hole);
                    let mut pieces = holes[hole];
                    while let [held, rest @ ..] = pieces {
                        self.step(step, held.piece(self.is_legacy()));
                        if self.out.len() > super::MAX_RESULT {
                            return self.state.note(super::TOO_LONG.anywhere());
                        }
                        pieces = rest;
                    }
                    hole += 1;
                } else {
                    self.step(step, Piece::Absent);
                }
                if self.state.is_constant && self.state.has_failed() {
                    return;
                }
                steps = later;
            }
        }

        /// Does one step. A list takes one call for each of its pieces.
        #[inline(never)]
        pub(in crate::template) fn step(&mut self, step: &Step<'_>, piece: Piece<'_>) {
            let (action, text) = *step;
            match action {
                Action::Write => self.out.push(text),
                Action::Do(cue) => self.cue(cue, text),
                Action::Fill(place) => self.fill(place, text, piece),
                Action::FillAttribute(place) => match (place, piece) {
                    (_, Piece::Absent) => {}
                    (Place::Hidden, Piece::Bool(_)) => {
                        let name = text.split_at(text.len() - "=\"".len()).0;
                        self.fill(Place::Flag, name, piece);
                    }
                    _ => {
                        self.out.push(text);
                        self.fill(place, "", piece);
                        self.out.push(text.split_at(text.len() - 1).1);
                    }
                },
            }
        }

        fn fill(&mut self, place: Place, text: &str, piece: Piece<'_>) {
            match place {
                Place::Content => match piece {
                    Piece::Markup(markup) => self.out.push(markup),
                    _ => self.out.escape(piece.text()),
                },
                Place::Escaped | Place::Hidden => self.out.escape(piece.text()),
                Place::Json => self.json(piece.text()),
                Place::Css => self.css(piece.text()),
                Place::HtmxJson => self.htmx_json(piece.text()),
                Place::Flag => {
                    self.out.push(if matches!(piece, Piece::Bool(true)) { text } else { "" })
                }
                Place::Raw(next) => {
                    let url = piece.text();
                    self.continue_from(url, next);
                    self.out.push(super::url::trimmed(url, next));
                }
                Place::Link(schemes, next) => self.link(piece, schemes, next),
                Place::WholeLink(schemes) => self.whole_link(piece, schemes),
                Place::Encoded(part) => self.encode(piece, part),
                Place::Segment => self.segment(piece),
                Place::Port => self.port(piece.text()),
                Place::Pair => self.pair(text, piece),
                Place::PairValue => self.pair_value(piece),
                Place::WholeQuery => self.whole_query(piece.text()),
            }
            if let Place::Raw(Next::BeforeSlash) | Place::Link(_, Next::BeforeSlash) = place {
                self.refuse_host();
            }
        }

        pub(in crate::template) fn cue(&mut self, cue: Cue, text: &str) {
            use crate::template::step::Schemes::{ForPage, ForSrcset};
            match cue {
                Cue::BeginUrl(written) => self.state.begin_url(self.out.len() - written),
                Cue::EndUrl => self.end_url(ForPage),
                Cue::EndSrcsetUrl => self.end_url(ForSrcset),
                Cue::ReadScheme => self.read_scheme(),
                Cue::RefuseHost => self.refuse_host(),
                Cue::BeginSegment | Cue::BeginPre => self.state.part_start = self.out.len(),
                Cue::EndSegment => self.end_segment(),
                Cue::EndSegments(ends_path) => self.end_segments(ends_path),
                Cue::BeginPair => self.begin_pair(),
                Cue::EndPair => self.end_pair(),
                Cue::EndQuery => self.end_query(),
                Cue::WriteIfLegacy(wanted) => {
                    self.out.push(if self.is_legacy() == wanted { text } else { "" })
                }
                Cue::EndPre(ends_template) => self.keep_first_newline(ends_template),
            }
        }
    }
);

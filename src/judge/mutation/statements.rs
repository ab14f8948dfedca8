//! Edits that remove, add, move or reword a whole statement.

use super::tree::{Kind, Node};
use super::{Change, Finder, Place, Rank};

impl<'t> Finder<'t> {
    pub fn edit_statement(&mut self, node: Node<'t>) {
        if !matches!(node.kind(), Kind::Simple | Kind::Jump | Kind::If | Kind::Loop) {
            return;
        }
        if !node.text().starts_with("return ") {
            self.add(Rank::Removal, [self.removal(node)]);
        }
        match node.kind() {
            Kind::Jump => self.edit_jump(node),
            Kind::If => self.edit_if(node),
            Kind::Loop => {
                self.rename_counter(node);
                self.reverse_loop(node);
                self.split_loop(node);
            }
            _ => {
                self.add_global(node);
                self.add_neighbours(node);
            }
        }
        self.move_statement(node);
    }

    pub fn removal(&self, node: Node<'t>) -> Change<'t> {
        let is_in_block = node.parent().kind() == Kind::Block;
        let has_own_line = node.lead().trim().is_empty() && node.parent().parts().count() > 1;
        node.becomes(match self.spelt(has_own_line, is_in_block) {
            true => "",
            false => self.spelt("pass", "{}"),
        })
    }

    fn edit_jump(&mut self, node: Node<'t>) {
        let jumps = ["break", "continue", "return"];
        let is_plain = jumps.contains(&node.text().trim_end_matches(';').trim());
        if is_plain && node.loops().next().is_some() {
            for jump in &jumps[..2] {
                self.add(Rank::Common, [node.becomes(format!("{jump}{}", self.spelt("", ";")))]);
            }
        }
        // A `continue` may jump over what every round must end with, such as changing sides.
        let body = node.loops().next().and_then(|it| it.part("body"));
        let last = body.and_then(|body| body.parts().last()).filter(|it| it.kind() != Kind::Loop);
        if let Some(last) = last.filter(|it| it.index > node.index && self.can_stand_at(*it, node))
            && node.text().starts_with("continue")
        {
            self.add(Rank::Usual, [node.gains(Place::Before, last.unindented())]);
        }
    }

    fn edit_if(&mut self, node: Node<'t>) {
        if let (Some(keyword), None) = (node.children().next(), node.part("alternative")) {
            self.add(Rank::Usual, [keyword.becomes("while")]);
        }
        // Two tests that should both be made.
        let branches = node.children().filter(|it| it.role() == "alternative");
        for token in node.children().chain(branches.flat_map(Node::children)) {
            match (token.text(), token.parent().text().contains("else if")) {
                ("elif", _) => self.add(Rank::Usual, [token.becomes("if")]),
                ("else", true) => self.add(Rank::Usual, [token.becomes("")]),
                _ => {}
            }
        }
        let last = node.part("consequence").and_then(|body| statements_of(body).pop());
        if let Some(last) = last.filter(|it| it.kind() != Kind::Jump && node.loops().count() > 0) {
            self.add(Rank::Usual, [last.gains(Place::After, self.spelt("break", "break;"))]);
        }
    }

    /// In Python, an assignment in a function makes a new variable unless the name is `global`.
    fn add_global(&mut self, node: Node<'t>) {
        let function = node.ancestors().find(|it| it.kind() == Kind::Function);
        let first = function.and_then(|it| it.part("body")?.parts().next());
        let target = node.parts().next().and_then(|it| it.part("left"));
        if let Some((first, target)) = first.zip(target).filter(|_| self.spelt(true, false))
            && self.variables.named(target.text(), node.tree.root()).is_some()
        {
            self.add(
                Rank::Usual,
                [first.gains(Place::Before, format!("global {}", target.text()))],
            );
        }
    }

    /// Calls that visit a cell's neighbours, one after another, may have left one out.
    fn add_neighbours(&mut self, node: Node<'t>) {
        let called = |it: Node<'t>| {
            it.text().split_once('(').filter(|_| it.kind() == Kind::Simple).map(|it| it.0)
        };
        let Some(last) =
            node.next_part().filter(|it| called(*it).is_some() && called(*it) == called(node))
        else {
            return;
        };
        let arguments = last.parts().next().and_then(|call| call.part("arguments"));
        let Some(arguments) =
            arguments.filter(|_| last.next_part().and_then(called) != called(node))
        else {
            return;
        };
        let centre = |it: Node<'t>| {
            it.part("left").filter(|_| it.text().ends_with('1')).unwrap_or(it).text()
        };
        for moved in
            arguments.parts().filter(|&it| self.variables.is_integer(it)).collect::<Vec<_>>()
        {
            for step in [" + 1", " - 1"] {
                let moved = |it| centre(it).to_owned() + if it == moved { step } else { "" };
                let list =
                    format!("({})", arguments.parts().map(moved).collect::<Vec<_>>().join(", "));
                self.add(
                    Rank::Usual,
                    [last.gains(Place::After, last.text().replace(arguments.text(), &list))],
                );
            }
        }
    }

    /// Out of its block, into the one before it, or past the next statement.
    fn move_statement(&mut self, node: Node<'t>) {
        let block = node.parent();
        let is_bound = |it: Node| it.kind() == Kind::Jump || it.text() == "while";
        if block.kind() != Kind::Block || node.descendants().any(is_bound) {
            return;
        }
        let mut places = Vec::new();
        let owner =
            block.parent().statement().filter(|it| matches!(it.kind(), Kind::If | Kind::Loop));
        if let Some(owner) = owner.filter(|it| it.parent().kind() == Kind::Block) {
            places.extend([(owner, Place::Before), (owner, Place::After)]);
        }
        places.extend(node.next_part().map(|next| (next, Place::After)));
        if let Some(previous) = block.parts().take_while(|it| *it != node).last() {
            let body = previous.part("body").or(previous.part("consequence"));
            let last =
                body.filter(|_| previous.is_statement()).and_then(|it| statements_of(it).pop());
            places.extend(last.map(|last| (last, Place::After)));
        }
        let next_body =
            node.next_part().filter(|it| it.kind() == Kind::Loop).and_then(|it| it.part("body"));
        let first = next_body.and_then(|body| statements_of(body).first().copied());
        places.extend(first.map(|first| (first, Place::Before)));
        for (beside, place) in places {
            let is_reached = place == Place::Before || beside.kind() != Kind::Jump;
            if beside.is_statement() && is_reached && self.can_stand_at(node, beside) {
                self.add(Rank::Rare, [self.removal(node), beside.gains(place, node.unindented())]);
            }
        }
    }

    /// Whether every variable that `node` takes from outside itself is the same one at `place`.
    pub fn can_stand_at(&self, node: Node, place: Node) -> bool {
        // A macro's loop declares variables that we cannot see.
        let mut macros = node
            .loops()
            .filter(|it| !["for", "while", "do"].iter().any(|word| it.text().starts_with(word)));
        macros.all(|it| place.loops().any(|around| around == it))
            && node.descendants().filter_map(|it| self.variables.used_by(it)).all(|variable| {
                let there = self.variables.named(variable.name(), place);
                node.range().contains(&variable.declared.range().start)
                    || there.is_some_and(|it| it.declared == variable.declared)
            })
    }
}

fn statements_of(body: Node) -> Vec<Node> {
    if body.kind() == Kind::Block { body.parts().collect() } else { vec![body] }
}

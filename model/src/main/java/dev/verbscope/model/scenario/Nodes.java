package dev.verbscope.model.scenario;

import dev.verbscope.model.base.Documents;
import dev.verbscope.model.base.InputException;

/** Reads a scenario's YAML or JSON into nodes that know their lines. */
public final class Nodes {
    private static final Documents<Node> READER = new Documents<>(Node::new, "repeat, qps or copies");

    private Nodes() {}

    /**
     * The document in a text. If it has a Markdown code fence, only what is inside counts.
     *
     * @throws InputException with the line, if it is neither YAML nor JSON
     */
    public static Node parse(String text) {
        return READER.parse(text);
    }
}

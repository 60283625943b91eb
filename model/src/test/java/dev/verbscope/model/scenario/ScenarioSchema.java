package dev.verbscope.model.scenario;

import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** {@link ScenarioKeys} as the JSON Schema that the manual ships for other editors. */
final class ScenarioSchema {
    private static final String DEFINITIONS = "definitions";

    private ScenarioSchema() {}

    static String text() {
        ObjectNode root = JsonNodeFactory.instance.objectNode();
        root.put("$schema", "http://json-schema.org/draft-07/schema#").put("title", "Verbscope scenario");
        describe(root, ScenarioKeys.keys(ScenarioKeys.ROOT)).put("additionalProperties", false);
        ObjectNode definitions = root.putObject(DEFINITIONS);
        for (String section : ScenarioKeys.sectionNames()) {
            if (!section.equals(ScenarioKeys.ROOT)) {
                define(definitions.putObject(section), section);
            }
        }
        return root.toPrettyString().replace("\r\n", "\n") + "\n";
    }

    private static void define(ObjectNode schema, String section) {
        describe(schema, ScenarioKeys.keys(section));
        if (section.equals(ScenarioKeys.OP)) {
            schema.putArray("required").add("op");
            ArrayNode cases = schema.putArray("allOf");
            ScenarioKeys.operations().forEach((name, description) -> {
                ObjectNode each = cases.addObject();
                each.putObject("if").putObject("properties").putObject("op").put("const", name);
                refer(each.putObject("then").put("description", description), ScenarioKeys.operation(name));
            });
        } else if (section.equals(ScenarioKeys.INTERRUPT)) {
            refer(schema, ScenarioKeys.OP);
        } else if (section.equals(ScenarioKeys.SETUP)) {
            refer(schema.putObject("additionalProperties"), ScenarioKeys.SIDE);
        } else {
            if (section.startsWith(ScenarioKeys.operation(""))) {
                Stream.of(ScenarioKeys.OP, ScenarioKeys.INTERRUPT)
                        .flatMap(shared -> ScenarioKeys.keys(shared).stream())
                        .forEach(key -> schema.withObjectProperty("properties").put(key.name(), true));
            }
            schema.put("additionalProperties", false);
        }
    }

    private static ObjectNode describe(ObjectNode schema, List<Key> keys) {
        schema.putArray("type").add("object").add("null");
        ObjectNode properties = schema.putObject("properties");
        keys.forEach(key -> describe(properties.putObject(key.name()).put("description", key.description()), key));
        return schema;
    }

    private static void describe(ObjectNode schema, Key key) {
        switch (key.type()) {
            case FLAG -> schema.put("type", "boolean");
            case NUMBER, DECIMAL -> {
                schema.putArray("type")
                        .add(key.type() == Key.Type.NUMBER ? "integer" : "number")
                        .add("string");
                if (key.most() >= 0) {
                    schema.put("minimum", key.least()).put("maximum", key.most());
                }
            }
            case CHOICE -> list(schema.putArray("enum"), key);
            case CHOICES -> list(schema.put("type", "array").putObject("items").putArray("enum"), key);
            case SECTION -> refer(schema, key.section());
            case SECTIONS -> refer(schema.put("type", "array").putObject("items"), key.section());
            case TEXT, ANY -> {
                if (!key.choices().isEmpty()) {
                    list(schema.putArray("examples"), key);
                }
            }
        }
    }

    private static void list(ArrayNode values, Key key) {
        for (String choice : key.choices()) {
            if (choice.matches("[0-9]+")) {
                values.add(Integer.parseInt(choice));
            } else {
                values.add(choice);
            }
        }
    }

    private static void refer(ObjectNode schema, String section) {
        schema.putArray("allOf").addObject().put("$ref", "#/" + DEFINITIONS + "/" + section);
    }
}

package dev.verbscope.model.layout;

/**
 * What a raw value stands for.
 *
 * @param key its name in JSON: usually the field's, but "sq_quanta" for the code in "sqsize"
 * @param value for programs: a name, an address or a plain number; empty if the value has several names
 * @param text for people, with its unit
 * @param doc what this particular value implies; may be empty
 */
public record Meaning(String key, String value, String text, String doc) {}

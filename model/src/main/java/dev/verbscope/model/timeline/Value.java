package dev.verbscope.model.timeline;

import java.util.OptionalLong;

/**
 * An attribute, a counter or a field of an event. Unless it is {@link Inferred} or {@link Unknown}, it is as certain
 * as its source: simulated or measured, by {@link Origin}.
 */
public sealed interface Value {
    /** An unsigned number. */
    record Quantity(long value, Unit unit) implements Value {}

    /** A constant with its code, such as RETRY_EXC_ERR, 12. A condition may use either. */
    record Named(String name, long code) implements Value {}

    record Text(String value) implements Value {}

    /** Another object, such as a QP's peer or its CQ. */
    record Link(ObjectId target) implements Value {}

    /** Deduced from other facts and not seen directly. */
    record Inferred(Value value) implements Value {}

    /** Exists, but this source cannot tell. */
    record Unknown(String reason) implements Value {}

    static Value number(long value) {
        return new Quantity(value, Unit.NUMBER);
    }

    static Value count(long value) {
        return new Quantity(value, Unit.COUNT);
    }

    static Value hex(long value) {
        return new Quantity(value, Unit.HEX);
    }

    static Value bytes(long value) {
        return new Quantity(value, Unit.BYTES);
    }

    static Value flag(boolean value) {
        return new Quantity(value ? 1 : 0, Unit.FLAG);
    }

    static Value text(String value) {
        return new Text(value);
    }

    default Value inferred() {
        return this instanceof Inferred || this instanceof Unknown ? this : new Inferred(this);
    }

    /** This value without the mark that it was inferred. */
    default Value plain() {
        return this instanceof Inferred(Value inner) ? inner.plain() : this;
    }

    default OptionalLong asLong() {
        return switch (plain()) {
            case Quantity quantity -> OptionalLong.of(quantity.value());
            case Named named -> OptionalLong.of(named.code());
            case Text _, Link _, Inferred _, Unknown _ -> OptionalLong.empty();
        };
    }

    /** As a person reads it, with its unit. The caller shows whether it was inferred. */
    default String display() {
        return switch (this) {
            case Quantity(long value, Unit unit) -> unit.format(value);
            case Named named -> named.name();
            case Text(String value) -> value;
            case Link(ObjectId target) -> target.toString();
            case Inferred(Value value) -> value.display();
            case Unknown _ -> "unknown";
        };
    }
}

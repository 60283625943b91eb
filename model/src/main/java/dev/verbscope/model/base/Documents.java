package dev.verbscope.model.base;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.dataformat.yaml.YAMLFactory;
import tools.jackson.dataformat.yaml.YAMLParser;

/** Reads YAML or JSON into a tree of the caller's own nodes, which know their lines. */
public final class Documents<N> {
    /** Makes the nodes of one kind of file. */
    public interface Maker<N> {
        /**
         * One node.
         *
         * @param key the key that it stands under, or that of its list
         * @param line the line of its key if it has one, and else of its own start; counted from 1, like the column
         * @param value null, a String, a Long, a Boolean, a List of nodes, or a Map of them in the order written
         */
        N node(String key, int line, int column, @Nullable Object value);
    }

    static final int DEEPEST = 100;

    private static final Pattern REPLY = Pattern.compile("\\s*+(?:.{1,200}\\R)?.{0,200} wrote:\\s*+>");

    private final Maker<N> maker;
    private final String insteadOfAliases;

    /** {@code insteadOfAliases} says what this kind of file has in place of YAML's aliases. */
    public Documents(Maker<N> maker, String insteadOfAliases) {
        this.maker = maker;
        this.insteadOfAliases = insteadOfAliases;
    }

    /**
     * The document in a text. If it has a fence around code, only what is inside counts.
     *
     * @throws InputException with the line, if it is neither YAML nor JSON
     */
    public N parse(String text) {
        String document = document(text);
        if (!document.stripLeading().startsWith("{")) {
            return read(Yaml.factory(document.length()), document);
        }
        try {
            return read(
                    JsonFactory.builder()
                            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
                            .build(),
                    document);
        } catch (InputException notJson) {
            try {
                return read(Yaml.factory(document.length()), document);
            } catch (InputException notYaml) {
                throw notJson.line() >= notYaml.line() ? notJson : notYaml;
            }
        }
    }

    /** The text with plain line ends and with all but the document blanked, so that lines keep their numbers. */
    public static String document(String text) {
        String plain = unquoted(Pasted.plain(text)).replace("\r\n", "\n");
        // An indented fence may be part of a text in the document, unless it names our language.
        Matcher fence = Pattern.compile("(?m)^(?:```|~~~).*$|^(?:" + Pasted.FENCE + "){1,4}|^ ++```(?:ya?ml|json) *$")
                .matcher(plain);
        if (Stream.of("```", "~~~", "{code", "{noformat", "<pre>").noneMatch(plain::contains) || !fence.find()) {
            return plain;
        }
        int start = fence.end();
        String indent = fence.group().replaceFirst("\\S.*", "");
        Pattern closing = Pattern.compile(
                "(?m)^" + indent + "(?:" + Pasted.FENCE + ")|(?<=[^`\\s])(?:" + Pasted.FENCE + "){1,4}\\s*+\\z");
        int end = fence.usePattern(closing).find(start) ? fence.start() : plain.length();
        return plain.substring(0, start).replaceAll("[^\n]+", "") + plain.substring(start, end);
    }

    /** What a mail quotes, without the marks, if the text begins with a quotation or with the line that introduces one. */
    public static String unquoted(String text) {
        if (text.stripLeading().startsWith(">")) {
            return text.replaceAll("(?m)^[> ]*> ?", "");
        }
        return REPLY.matcher(text).lookingAt() ? text.replaceAll("(?m)^(?:[> ]*> ?|.+)", "") : text;
    }

    private N read(TokenStreamFactory factory, String text) {
        try (JsonParser parser = factory.createParser(ObjectReadContext.empty(), text)) {
            if (parser.nextToken() == null) {
                throw new InputException("there is nothing in it");
            }
            N root = node(parser, "", parser.currentTokenLocation());
            if (parser.nextToken() != null
                    && parser.currentToken() != JsonToken.VALUE_NULL
                    && !parser.getString().isEmpty()) {
                throw new InputException(
                        "",
                        parser.currentTokenLocation().getLineNr(),
                        "a second document starts here; a file holds one");
            }
            return root;
        } catch (JacksonException e) {
            if (e.getCause() instanceof MarkedYamlEngineException yaml) {
                int line = yaml.getProblemMark().map(Mark::getLine).orElse(-1) + 1;
                String context = yaml.getContextMark()
                        .filter(mark -> mark.getLine() + 1 != line && yaml.getContext() != null)
                        .map(mark -> " (" + yaml.getContext() + " that starts on line " + (mark.getLine() + 1) + ")")
                        .orElse("");
                throw new InputException("", line, "not valid YAML: " + yaml.getProblem() + context, e);
            }
            int line = e.getLocation() == null ? 0 : Math.max(0, e.getLocation().getLineNr());
            String reason = e.getOriginalMessage()
                    .lines()
                    .findFirst()
                    .orElse("")
                    .replaceAll(" \\((start marker|for \\w+ starting) at .*", "");
            throw new InputException("", line, "not valid " + factory.getFormatName() + ": " + reason, e);
        }
    }

    private N node(JsonParser parser, String key, TokenStreamLocation place) {
        if (parser.streamReadContext().getNestingDepth() > DEEPEST) {
            throw new InputException("", place.getLineNr(), "lists and maps may nest at most " + DEEPEST + " deep");
        }
        return maker.node(
                key,
                place.getLineNr(),
                place.getColumnNr(),
                switch (parser.currentToken()) {
                    case START_OBJECT -> map(parser);
                    case START_ARRAY -> list(parser, key);
                    case VALUE_NULL -> null;
                    case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
                    default -> scalar(parser, place);
                });
    }

    /** Anything but a plain decimal stays as it was typed: 0500 may be hex digits. */
    private @Nullable Object scalar(JsonParser parser, TokenStreamLocation place) {
        String text = parser.getString();
        if (parser instanceof YAMLParser yaml && yaml.isCurrentAlias()) {
            throw new InputException(
                    "", place.getLineNr(), "aliases such as *" + text + " are not supported; use " + insteadOfAliases);
        }
        boolean plain = parser.currentToken() == JsonToken.VALUE_NUMBER_INT && text.length() <= 18;
        for (int i = 0; plain && i < text.length(); i++) {
            char c = text.charAt(i);
            plain = (c >= '1' && c <= '9') || (c == '0' && (i > 0 || text.length() == 1)) || (c == '-' && i == 0);
        }
        return plain ? (Object) Long.parseLong(text) : text.isEmpty() ? null : text;
    }

    private Map<String, N> map(JsonParser parser) {
        var entries = new LinkedHashMap<String, N>();
        var lines = new HashMap<String, Integer>();
        while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
            String key = parser.currentName();
            TokenStreamLocation place = parser.currentTokenLocation();
            parser.nextToken();
            entries.put(key, node(parser, key, place));
            Integer earlier = lines.put(key, place.getLineNr());
            if (earlier != null) {
                throw new InputException(
                        "", place.getLineNr(), "'" + key + "' is given twice, first on line " + earlier);
            }
        }
        return entries;
    }

    private List<N> list(JsonParser parser, String key) {
        var items = new ArrayList<N>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(node(parser, key, parser.currentTokenLocation()));
        }
        return items;
    }

    /** Apart, so that reading JSON does not set up a YAML parser. */
    private static final class Yaml {
        /** The parser copies all of an unfinished word at each refill, so a small buffer makes a long line slow. */
        static TokenStreamFactory factory(int characters) {
            return YAMLFactory.builder()
                    .loadSettings(LoadSettings.builder()
                            .setCodePointLimit(Integer.MAX_VALUE)
                            .setBufferSize(Math.max(1024, characters / 16))
                            .build())
                    .build();
        }
    }
}

package dev.verbscope.model.base;

import java.util.regex.Pattern;

/** What terminals, web pages and bug trackers add to a text that is copied out of them. */
public final class Pasted {
    /** What opens or closes a block of code in Markdown, in Jira and in HTML. */
    public static final String FENCE = "```|~~~|\\{(?:code|noformat)(?::[^}\\n]{0,80})?}|</?pre>|</?code>";

    private static final Pattern UNSEEN =
            Pattern.compile("\\x1b\\[[0-9;]{0,20}[mK]|\\x1b\\[\\?2004[hl]|[\\ufeff\\u200b]");
    private static final Pattern OTHER_SPACE = Pattern.compile("[\\p{Zs}&&[^ ]]");
    private static final Pattern MINUS = Pattern.compile("(?<=[ =(])[\\u2013\\u2212](?=\\d)");

    private Pasted() {}

    /** Without colour codes and characters of no width, and with every kind of space and of minus sign as the plain one. */
    public static String plain(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) == 0x1b || text.charAt(at) >= 0xa0) {
                String spaced =
                        OTHER_SPACE.matcher(UNSEEN.matcher(text).replaceAll("")).replaceAll(" ");
                return MINUS.matcher(spaced).replaceAll("-");
            }
        }
        return text;
    }
}

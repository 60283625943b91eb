package dev.verbscope.model.base;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Something is wrong with what the user gave us, not with the program. The message is fit to show as it is. */
public class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** A reason may quote the input, and one word of that may be megabytes long. */
    private static final int LONGEST_REASON = 2000;

    private final String file;
    private final long line;
    private final String reason;

    public InputException(String reason) {
        this("", 0, reason, null);
    }

    public InputException(String file, String reason) {
        this(file, 0, reason, null);
    }

    /** {@code file} may be empty and {@code line}, which counts from 1, may be 0 where there is none. */
    public InputException(String file, long line, String reason) {
        this(file, line, reason, null);
    }

    public InputException(String file, long line, String reason, @Nullable Throwable cause) {
        super(place(file, line) + shortened(reason), cause);
        this.file = file;
        this.line = line;
        this.reason = shortened(reason);
    }

    /** A file that could not be read or written. */
    public static InputException of(String file, IOException cause) {
        String reason = switch (cause) {
            case NoSuchFileException _ -> "no such file or folder";
            case AccessDeniedException _ -> "permission denied";
            case FileSystemException refused -> refused.getReason();
            default -> cause.getMessage();
        };
        return new InputException(file, 0, Objects.requireNonNullElse(reason, cause.toString()), cause);
    }

    /** This error, placed in a file if it does not name one yet. */
    public InputException in(String name) {
        return file.isEmpty() ? new InputException(name, line, reason, this) : this;
    }

    public String file() {
        return file;
    }

    public long line() {
        return line;
    }

    /** The cause in words, without the file and line. */
    public String reason() {
        return reason;
    }

    private static String shortened(String reason) {
        int kept = LONGEST_REASON / 8;
        return reason.length() <= LONGEST_REASON
                ? reason
                : reason.substring(0, kept) + " … " + reason.substring(reason.length() - kept);
    }

    private static String place(String file, long line) {
        if (file.isEmpty()) {
            return line > 0 ? "line " + line + ": " : "";
        }
        return file.replace("\n", "\\x0a") + (line > 0 ? ":" + line + ": " : ": ");
    }
}

package dev.verbscope.app.views.layouts;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.SafeFiles;
import dev.verbscope.model.layout.Catalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** Starts files in the user's folder of layouts. It never replaces one. */
final class OwnLayouts {
    private static final String TEMPLATE = """
            title: My structure
            source: my driver
            size: 16
            word: le64
            fields:
              - {name: valid, at: 0, bits: "63", doc: Set when the entry is ready.}
              - {name: length, at: 0, bits: "31:0", as: bytes}
              - {name: address, at: 8, as: address}
            """;

    private OwnLayouts() {}

    static Path create(Catalog catalog, String id) {
        if (!id.matches("\\w[\\w.@+-]*")) {
            throw new InputException("An id has letters, digits and . _ - @ +, such as mydriver.qpc.");
        }
        return save(catalog, id, Catalog.builtInText(id).orElse("id: " + id + "\n" + TEMPLATE));
    }

    private static Path save(Catalog catalog, String id, String text) {
        Path file = catalog.folder().resolve(id + ".yaml");
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) || catalog.fileOf(id).isPresent()) {
            throw new InputException(catalog.fileOf(id).orElse(file).toString(), "is already there; edit that file");
        }
        try {
            Files.createDirectories(catalog.folder());
        } catch (IOException e) {
            throw InputException.of(catalog.folder().toString(), e);
        }
        SafeFiles.save(file, text);
        catalog.reload();
        return file;
    }
}

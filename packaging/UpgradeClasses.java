import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Rewrites the Java 5 classes of the jar that is named as Java 8 classes, which adds stack maps and changes no code.
 * The JVM keeps no class without them in a start-up cache, so picocli's would be loaded anew by every command.
 */
final class UpgradeClasses {
    private UpgradeClasses() {}

    public static void main(String[] args) throws IOException {
        Path file = Path.of(args[0]);
        ClassTransform upgrade = ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)
                .andThen((upgraded, part) -> upgraded.with(
                        part instanceof ClassFileVersion ? ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0) : part));
        try (FileSystem jar = FileSystems.newFileSystem(file);
                var loader = new URLClassLoader(new URL[] {file.toUri().toURL()});
                Stream<Path> entries = Files.walk(jar.getPath("/"))) {
            ClassFile format = ClassFile.of(
                    ClassFile.ClassHierarchyResolverOption.of(ClassHierarchyResolver.ofResourceParsing(loader)));
            for (Path entry :
                    entries.filter(each -> each.toString().endsWith(".class")).toList()) {
                ClassModel old = format.parse(entry);
                if (old.majorVersion() < ClassFile.JAVA_6_VERSION) {
                    Files.write(entry, format.transformClass(old, upgrade));
                }
            }
        }
    }
}

package dev.verbscope.backends.live.rings;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Another process's memory, opened for reading only. The process is neither stopped nor told. */
final class ProcessMemory implements AutoCloseable {
    private final FileChannel memory;

    ProcessMemory(Path process) throws IOException {
        memory = FileChannel.open(process.resolve("mem"));
    }

    /** Null if any of it is not mapped. */
    @Nullable
    ByteBuffer read(long address, int length) {
        ByteBuffer bytes = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
        try {
            while (bytes.hasRemaining()) {
                if (address <= 0 || memory.read(bytes, address + bytes.position()) <= 0) {
                    return null;
                }
            }
            return bytes.flip();
        } catch (IOException unmapped) {
            return null;
        }
    }

    /** The pointer at an address, or 0 if it cannot be read. */
    long pointer(long address) {
        ByteBuffer bytes = read(address, Long.BYTES);
        return bytes == null ? 0 : bytes.getLong(0);
    }

    @Override
    public void close() throws IOException {
        memory.close();
    }
}

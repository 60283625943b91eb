package dev.verbscope.backends.sim;

import dev.verbscope.backends.sim.core.World;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.State;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A world that has stopped, as a state. Objects are described only when asked for. */
final class WorldState implements State {
    private final World world;
    private final Directory directory;

    WorldState(World world, Directory directory) {
        this.world = world;
        this.directory = directory;
        directory.learn(world);
    }

    @Override
    public Optional<ObjectState> object(ObjectId id) {
        return Optional.ofNullable(directory.part(world, id)).map(part -> part.describe(world));
    }

    @Override
    public List<ObjectId> children(@Nullable ObjectId parent) {
        return directory.children(world, parent, null);
    }

    @Override
    public List<ObjectId> children(@Nullable ObjectId parent, ObjectKind kind) {
        return directory.children(world, parent, kind);
    }
}

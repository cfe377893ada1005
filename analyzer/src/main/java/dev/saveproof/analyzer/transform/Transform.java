package dev.saveproof.analyzer.transform;

import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the transform of an {@code UpdateAsync} does, with the functions that it calls.
 *
 * @param function the function that {@code UpdateAsync} is given
 * @param usesStored whether the stored value has any say in what is written
 * @param checksStored whether it may give way to a stored value that is newer or better
 * @param unreturned where it works out a new value, if no path returns one
 * @param increment where it adds to the stored value, or appends to it
 * @param setsOuterState whether it leaves something for the code around it to read
 */
public record Transform(
    Effect.Request request,
    FunctionThing function,
    boolean usesStored,
    boolean checksStored,
    @Nullable Site unreturned,
    @Nullable Increment increment,
    boolean setsOuterState,
    List<SideEffect> sideEffects) {}

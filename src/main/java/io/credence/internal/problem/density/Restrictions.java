package io.credence.internal.problem.density;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.numeric.memory.Lazy;
import io.credence.internal.problem.fold.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** Tests whether a block's values lie in their own supports, and meet some further guards. */
public final class Restrictions {
    private final Map<Node, Node> standIns = new LinkedHashMap<>();
    private final List<Node> total;
    private final Lazy<Program> program;

    public Restrictions(Block block, List<Term> guards) {
        List<Term> all = new ArrayList<>(guards);
        for (Parameter parameter : block.parameters()) {
            // The parameter itself is known to be in its support, so conditions on it would be simplified away.
            Node standIn =
                    Variable.placeholder(parameter.name(), parameter.node().shape());
            standIns.put(standIn, parameter.node());
            parameter.support().conditions(standIn).forEach(condition -> all.add(Term.guard(condition.holds())));
        }
        this.total = List.of(Term.total(all));
        this.program = Lazy.of(() -> Program.of(total));
    }

    /** The compiled test. */
    public BooleanSupplier at(Point point) {
        standIns.forEach(point::alias);
        return holds(program.get().bind(point));
    }

    /** The test without compiling it, for a few uses. */
    public BooleanSupplier plainlyAt(Point point) {
        standIns.forEach(point::alias);
        return holds(point.evaluate(total));
    }

    private static BooleanSupplier holds(Routine routine) {
        return () -> {
            routine.run();
            return routine.output(0)[0] == 0;
        };
    }
}

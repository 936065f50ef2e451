package io.credence.internal.density;

import static io.credence.internal.expr.Nodes.subscriptOf;

import io.credence.internal.compile.Arrayed;
import io.credence.internal.compile.Point;
import io.credence.internal.graph.Node;
import io.credence.internal.model.Declaration.Prior;
import io.credence.internal.model.Declarations;
import io.credence.model.Model;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Parameters that are updated together, with their elements numbered one after another. */
public final class Block {
    private static final int MOST_LISTED = 8;

    private final List<Prior> priors;
    private final Map<Node, Integer> offsets = new LinkedHashMap<>();
    private final int size;

    public Block(List<Prior> priors) {
        this.priors = List.copyOf(priors);
        int offset = 0;
        for (Prior prior : priors) {
            offsets.put(prior.node(), offset);
            offset += prior.node().size();
        }
        this.size = offset;
    }

    /** All of a model's parameters. */
    public static Block of(Model model) {
        return new Block(Declarations.of(model).priors());
    }

    /** These other parameters, and then this block's. */
    public Block after(List<Prior> others) {
        return new Block(Stream.concat(others.stream(), priors.stream()).toList());
    }

    public List<Prior> priors() {
        return priors;
    }

    public List<Node> variables() {
        return List.copyOf(offsets.keySet());
    }

    public boolean contains(Node variable) {
        return offsets.containsKey(variable);
    }

    public int size() {
        return size;
    }

    /** The live arrays of these parameters at a point. */
    public Arrayed at(Point point) {
        return new Arrayed(variables().stream().map(point::array).toArray(double[][]::new));
    }

    public String elementName(int element) {
        int rest = element;
        for (Prior prior : priors) {
            if (rest < prior.node().size()) {
                return prior.name() + subscriptOf(prior.value(), rest);
            }
            rest -= prior.node().size();
        }
        throw new IndexOutOfBoundsException(element);
    }

    public List<String> names() {
        return priors.stream().map(Prior::name).toList();
    }

    /** The first few of some names, and how many follow. */
    public static String listing(List<String> names) {
        String first = names.stream().limit(MOST_LISTED).collect(Collectors.joining(", "));
        return names.size() > MOST_LISTED ? first + " and " + (names.size() - MOST_LISTED) + " more" : first;
    }

    @Override
    public String toString() {
        return listing(names());
    }
}

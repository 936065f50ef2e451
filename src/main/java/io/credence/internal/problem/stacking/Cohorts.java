package io.credence.internal.problem.stacking;

import io.credence.distribution.Distribution;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.language.model.Declaration;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.problem.density.Joint;
import io.credence.model.Model;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds the priors that one loop declared. Any grouping leaves the density as it is; a good one lets terms merge
 * into arrays, and the planner treat them as a hierarchy.
 */
final class Cohorts {
    /**
     * A parameter with this many children marks them as one loop's, and a loop needs this many to be worth stacking.
     */
    static final int MANY = 16;

    /** How many loops within loops are seen through. */
    private static final int NESTING = 3;

    private final Model model;
    private final List<Prior> priors;
    private final Sharing sharing;
    private final BitSet pinned = new BitSet();
    private final Set<Node> searched = new HashSet<>();

    /** For each prior, the kinds of operation or statement that read it. */
    private final List<Set<Object>> uses = new ArrayList<>();

    private Cohorts(Model model, Sharing sharing) {
        this.model = model;
        this.priors = Declarations.of(model).priors();
        this.sharing = sharing;
        priors.forEach(prior -> uses.add(new HashSet<>()));
        List<Node> arguments = Declarations.of(model).all().stream()
                .flatMap(statement -> Stacking.argumentsOf(statement).stream())
                .toList();
        arguments.forEach(argument -> noteUse(argument, Declaration.class));
        for (Node node : Graphs.order(arguments)) {
            node.inputs()
                    .forEach(input -> noteUse(
                            input,
                            node.op() instanceof Enum<?> ? node.op() : node.op().getClass()));
        }
    }

    /**
     * The groups to stack, each in the order declared. None holds a parameter that {@code pinned} reads, or an array of
     * more than {@code longest} elements.
     */
    static List<List<Prior>> of(Model model, Sharing sharing, List<Node> pinned, int longest) {
        Cohorts cohorts = new Cohorts(model, sharing);
        cohorts.pin(pinned);
        return cohorts.withoutPinned(cohorts.groups(longest));
    }

    /** The parameter's place among the priors, or −1 if the node is none of them. */
    static int placeOf(Node node, List<Prior> priors) {
        int index = node.op() instanceof Variable variable ? variable.index() : -1;
        return index >= 0 && index < priors.size() && priors.get(index).node() == node ? index : -1;
    }

    /** Whether a prior can stay apart while parameters that it reads are stacked. */
    static boolean isRestatable(Prior prior) {
        return prior.law().family() instanceof Distribution
                && !prior.law().constraint().hasMovingBounds();
    }

    private List<List<Prior>> groups(int longest) {
        int[][] parents = priors.stream().map(this::parentsOf).toArray(int[][]::new);
        int[] children = new int[priors.size()];
        Arrays.stream(parents).flatMapToInt(Arrays::stream).forEach(parent -> children[parent]++);
        // A parent in a loop of its own stands for that loop, so that an inner loop is one group for all its turns.
        int[] standsFor = IntStream.range(0, priors.size()).toArray();
        List<List<Prior>> groups = List.of();
        for (int level = 0; level < NESTING; level++) {
            Map<List<Object>, List<Prior>> alike = new LinkedHashMap<>();
            for (int i = 0; i < priors.size(); i++) {
                Prior prior = priors.get(i);
                if (isStackable(prior, longest) && prior.law().constraint() instanceof Bounds bounds) {
                    List<Integer> hubs = Arrays.stream(parents[i])
                            .filter(parent -> children[parent] >= MANY)
                            .mapToObj(parent -> standsFor[parent])
                            .toList();
                    alike.computeIfAbsent(
                                    List.of(prior.law().family().getClass(), kindOf(bounds), hubs),
                                    key -> new ArrayList<>())
                            .add(prior);
                }
            }
            groups = alike.values().stream()
                    .flatMap(group -> byUse(group).stream())
                    .filter(group -> group.size() >= MANY)
                    .toList();
            for (List<Prior> group : groups) {
                if (group.stream()
                                .filter(prior -> children[placeOf(prior)] >= MANY)
                                .count()
                        >= MANY) {
                    group.forEach(prior -> standsFor[placeOf(prior)] = placeOf(group.get(0)));
                }
            }
        }
        return groups;
    }

    /**
     * Parts those that are read in no common way. One that is squared would keep the rest from being a Gaussian block.
     */
    private List<List<Prior>> byUse(List<Prior> group) {
        List<List<Prior>> parts = new ArrayList<>();
        for (List<Prior> rest = group; rest.size() >= MANY; ) {
            Set<Object> usual = uses.get(placeOf(rest.get(rest.size() / 2)));
            Map<Boolean, List<Prior>> apart = rest.stream().collect(Collectors.partitioningBy(prior -> {
                Set<Object> own = uses.get(placeOf(prior));
                return !own.isEmpty() && !usual.isEmpty() && Collections.disjoint(own, usual);
            }));
            parts.add(apart.getOrDefault(false, List.of()));
            rest = apart.getOrDefault(true, List.of());
        }
        return parts;
    }

    private void noteUse(Node node, Object kind) {
        int place = placeOf(node, priors);
        if (place >= 0) {
            uses.get(place).add(kind);
        }
    }

    private static boolean isStackable(Prior prior, int longest) {
        int size = prior.node().size();
        return prior.law().family() instanceof Distribution
                && (prior.node().isScalar() || (size > 0 && size <= longest))
                && prior.law().constraint() instanceof Bounds bounds
                && bounds.lower().isScalar()
                && bounds.upper().isScalar();
    }

    /** Continuous priors may share a stack though their bounds differ, as those of censored times do. */
    private static List<Object> kindOf(Bounds bounds) {
        return List.of(
                bounds.whole(),
                bounds.open(),
                kindOf(bounds.lower(), bounds.whole()),
                kindOf(bounds.upper(), bounds.whole()));
    }

    private static Object kindOf(Node bound, boolean whole) {
        if (!bound.isConstant()) {
            return bound;
        }
        double value = bound.value();
        return whole || value == 1 || Double.isInfinite(value) ? (Object) value : (Object) (int) Math.signum(value);
    }

    private int[] parentsOf(Prior prior) {
        return Graphs.order(List.of(Joint.logDensity(model, prior)), sharing::isShared).stream()
                .filter(node -> node != prior.node())
                .mapToInt(node -> placeOf(node, priors))
                .filter(place -> place >= 0)
                .toArray();
    }

    private int placeOf(Prior prior) {
        return placeOf(prior.node(), priors);
    }

    /** A prior that stays apart keeps a few parents apart too, which leaves a hierarchy's top as it was written. */
    private List<List<Prior>> withoutPinned(List<List<Prior>> groups) {
        BitSet grouped = new BitSet();
        groups.forEach(group -> group.forEach(prior -> grouped.set(placeOf(prior))));
        int spare = MANY;
        for (int i = priors.size() - 1; i >= 0; i--) {
            Prior prior = priors.get(i);
            if (grouped.get(i) && !pinned.get(i)) {
                Bounds bounds = (Bounds) prior.law().constraint();
                if (bounds.hasMovingBounds()) {
                    pin(List.of(bounds.lower(), bounds.upper()));
                }
                continue;
            }
            int cost = (int) Arrays.stream(parentsOf(prior))
                    .filter(parent -> grouped.get(parent) && !pinned.get(parent))
                    .count();
            if (cost <= spare || !isRestatable(prior)) {
                spare = Math.max(0, spare - cost);
                pin(List.of(Joint.logDensity(model, prior)));
            }
        }
        return groups.stream()
                .map(group -> group.stream()
                        .filter(prior -> !pinned.get(placeOf(prior)))
                        .toList())
                .filter(group -> !group.isEmpty())
                .toList();
    }

    private void pin(List<Node> expressions) {
        for (Node node : Graphs.order(expressions, searched::contains)) {
            if (sharing.isShared(node)) {
                searched.add(node);
            }
            int place = placeOf(node, priors);
            if (place >= 0) {
                pinned.set(place);
            }
        }
    }
}

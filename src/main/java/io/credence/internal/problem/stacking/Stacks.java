package io.credence.internal.problem.stacking;

import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.language.model.Declaration;
import io.credence.internal.language.model.Declaration.Prior;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The vectors that stand for groups of parameters. */
final class Stacks {
    private final List<Prior> priors;
    private final Map<Node, List<Prior>> members = new IdentityHashMap<>();
    private final @Nullable Node[] vectors;
    private final int[] offsets;

    Stacks(List<Prior> priors, List<List<Prior>> groups) {
        this.priors = priors;
        this.vectors = new Node[priors.size()];
        this.offsets = new int[priors.size()];
        groups.forEach(this::stack);
    }

    private void stack(List<Prior> group) {
        Variable first = (Variable) group.get(0).node().op();
        Node vector = Variable.parameter(
                nameOf(group),
                Shape.vector(
                        group.stream().mapToInt(prior -> prior.node().size()).reduce(0, Math::addExact)),
                group.stream()
                        .map(prior -> prior.node().range())
                        .reduce(Range::union)
                        .orElseThrow(),
                Objects.requireNonNull(first.scope()),
                -1);
        members.put(vector, group);
        int offset = 0;
        for (Prior member : group) {
            int place = Cohorts.placeOf(member.node(), priors);
            vectors[place] = vector;
            offsets[place] = offset;
            offset += member.node().size();
        }
    }

    static String nameOf(List<? extends Declaration> loop) {
        return loop.get(0).name() + " to " + loop.get(loop.size() - 1).name();
    }

    boolean isEmpty() {
        return members.isEmpty();
    }

    /** The stack that holds this parameter, if any does. */
    @Nullable
    Node holding(Node node) {
        int place = Cohorts.placeOf(node, priors);
        return place < 0 ? null : vectors[place];
    }

    /** A stacked parameter as a part of its stack; any other node as it is. */
    Node element(Node node) {
        Node vector = holding(node);
        return vector == null ? node : Gather.slice(vector, offsets[Cohorts.placeOf(node, priors)], node.shape());
    }

    boolean isLast(Prior member) {
        List<Prior> group = membersOf(Objects.requireNonNull(holding(member.node())));
        return group.get(group.size() - 1) == member;
    }

    /** None unless the node is a stack. */
    List<Prior> membersOf(Node vector) {
        return members.getOrDefault(vector, List.of());
    }

    /** Holds each member within its own bounds. */
    Bounds supportOf(Node vector) {
        List<Bounds> each = membersOf(vector).stream()
                .flatMap(prior -> Collections.nCopies(
                        prior.node().size(), (Bounds) prior.law().constraint())
                        .stream())
                .toList();
        Bounds first = each.get(0);
        return new Bounds(side(each, Bounds::lower), side(each, Bounds::upper), first.whole(), first.open());
    }

    private static Node side(List<Bounds> each, Function<Bounds, Node> bound) {
        Node first = bound.apply(each.get(0));
        boolean same = !first.isConstant()
                || each.stream().allMatch(one -> bound.apply(one).is(first.value()));
        return same
                ? first
                : Constant.of(each.stream().map(bound).mapToDouble(Node::value).toArray());
    }
}

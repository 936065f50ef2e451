package io.credence.internal.numeric.parallel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SharedWorkTest {
    private static SharedWork of(int parts, IntConsumer action) {
        return new SharedWork(parts, action, () -> action);
    }

    @Test
    void spareThreadsJoinInAndEndWithTheirWorkers() {
        Set<Thread> seen = ConcurrentHashMap.newKeySet();
        Phaser together = new Phaser(3);
        SharedWork work = of(3, part -> {
            seen.add(Thread.currentThread());
            together.arriveAndAwaitAdvance();
        });
        try (Workers workers = new Workers(3).helping()) {
            workers.forEach(1, task -> assertThat(work.runWithHelp()).isTrue());
        }
        assertThat(seen).hasSize(3).filteredOn(Thread::isAlive).containsExactly(Thread.currentThread());
        assertThat(work.runWithHelp()).isFalse();
    }

    @Test
    void noThreadIsSpareWhileEachHasATaskOrInsideARunOnOneThread() {
        SharedWork work = of(2, part -> {});
        Phaser together = new Phaser(2);
        try (Workers workers = new Workers(2).helping()) {
            workers.forEach(2, task -> {
                together.arriveAndAwaitAdvance();
                boolean helped = work.runWithHelp();
                together.arriveAndAwaitAdvance();
                assertThat(helped).isFalse();
            });
            try (Workers inner = new Workers(1).helping()) {
                inner.forEach(1, task -> assertThat(work.runWithHelp()).isFalse());
            }
            assertThat(work.runWithHelp()).isTrue();
        }
    }

    @Test
    void everyPartIsDoneOnceInEveryRunWhoeverOwnsIt() {
        try (Workers workers = new Workers(4).helping()) {
            workers.forEach(3, task -> {
                AtomicIntegerArray done = new AtomicIntegerArray(5);
                SharedWork work = of(5, done::incrementAndGet);
                for (int run = 1; run <= 5_000; run += work.runWithHelp() ? 1 : 0) {
                    for (int part = 0; part < 5; part++) {
                        assertThat(done.get(part)).isEqualTo(run - 1);
                    }
                }
            });
        }
    }

    @Test
    void theFirstPartToFailIsReportedOnce() {
        boolean[] failing = {true};
        SharedWork work = of(8, part -> {
            if (failing[0] && part >= 3) {
                throw new IllegalStateException("part " + part);
            }
        });
        try (Workers workers = new Workers(3).helping()) {
            assertThatThrownBy(() -> workers.forEach(1, task -> work.runWithHelp()))
                    .hasMessage("part 3");
            failing[0] = false;
            assertThat(work.runWithHelp()).isTrue();
        }
    }
}

package io.credence.internal.numeric.parallel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class WorkersTest {
    private final Set<Thread> seen = ConcurrentHashMap.newKeySet();

    @Test
    void everyTaskRunsOnceInEveryRound() {
        int[] runs = new int[7];
        try (Workers workers = new Workers(3)) {
            for (int round = 0; round < 2_000; round++) {
                workers.forEach(runs.length, task -> runs[task]++);
            }
            workers.forEach(0, task -> runs[task]++);
        }
        assertThat(runs).containsOnly(2_000);
    }

    @Test
    void oneThreadIsTheCallersOwn() {
        try (Workers workers = new Workers(1)) {
            workers.forEach(100, task -> seen.add(Thread.currentThread()));
        }
        assertThat(seen).containsExactly(Thread.currentThread());
    }

    @Test
    void threadsAreReusedAndEndOnClose() {
        Phaser together = new Phaser(3);
        try (Workers workers = new Workers(3)) {
            for (int round = 0; round < 5; round++) {
                workers.forEach(3, task -> {
                    seen.add(Thread.currentThread());
                    together.arriveAndAwaitAdvance();
                });
            }
        }
        assertThat(seen).hasSize(3).filteredOn(Thread::isAlive).containsExactly(Thread.currentThread());
    }

    @Test
    void othersJoinALongTaskThatPolls() {
        try (Workers workers = Workers.ifWorthwhile(3)) {
            workers.forEach(3, task -> {
                seen.add(Thread.currentThread());
                while (seen.size() < 3) {
                    workers.checkCancelled();
                    Thread.yield();
                }
            });
        }
        assertThat(seen).hasSize(3).filteredOn(Thread::isAlive).containsExactly(Thread.currentThread());
    }

    @Test
    void othersJoinManyShortTasksThatNeverPoll() {
        try (Workers workers = Workers.ifWorthwhile(2)) {
            while (seen.size() < 2) {
                workers.forEach(1_000, task -> seen.add(Thread.currentThread()));
            }
        }
        assertThat(seen).hasSize(2).filteredOn(Thread::isAlive).containsExactly(Thread.currentThread());
    }

    @Test
    void scratchStaysWithTheThreadThatMadeIt() {
        AtomicInteger made = new AtomicInteger();
        try (Workers workers = new Workers(4)) {
            workers.forEach(
                    1_000,
                    () -> {
                        made.incrementAndGet();
                        return Thread.currentThread();
                    },
                    (owner, task) -> assertThat(owner).isSameAs(Thread.currentThread()));
        }
        assertThat(made).hasValueBetween(1, 4);
    }

    @Test
    void theLowestFailureWinsEvenWhenItComesLast() {
        RuntimeException lowest = new IllegalStateException("first task");
        CountDownLatch laterTaskStopped = new CountDownLatch(1);
        Phaser together = new Phaser(3);
        AtomicInteger begun = new AtomicInteger();
        try (Workers workers = new Workers(3)) {
            assertThatThrownBy(() -> workers.forEach(100, task -> {
                        begun.incrementAndGet();
                        together.arriveAndAwaitAdvance();
                        if (task == 0) {
                            await(laterTaskStopped);
                            workers.checkCancelled();
                            throw lowest;
                        } else if (task == 1) {
                            throw new IllegalStateException("second task");
                        }
                        assertThatThrownBy(() -> pollForever(workers)).isInstanceOf(CancellationException.class);
                        laterTaskStopped.countDown();
                    }))
                    .isSameAs(lowest);
        }
        assertThat(begun).hasValue(3);
    }

    @Test
    void interruptingTheCallerStopsPollingAndBlockedTasks() {
        Thread caller = Thread.currentThread();
        Phaser together = new Phaser(2);
        try (Workers workers = new Workers(2)) {
            assertThatThrownBy(() -> workers.forEach(100, task -> {
                        together.arriveAndAwaitAdvance();
                        if (Thread.currentThread().equals(caller)) {
                            pollForever(workers);
                        }
                        caller.interrupt();
                        await(new CountDownLatch(1));
                    }))
                    .isInstanceOf(CancellationException.class);
        }
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void aTaskMayItselfCallForEach() {
        AtomicInteger runs = new AtomicInteger();
        try (Workers workers = new Workers(2)) {
            workers.forEach(5, outer -> workers.forEach(4, inner -> runs.incrementAndGet()));
        }
        assertThat(runs).hasValue(20);
    }

    @Test
    void zeroThreadsAreRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> new Workers(0)).withMessageContaining("threads is 0");
    }

    private static void pollForever(Workers workers) {
        while (true) {
            workers.checkCancelled();
            Thread.onSpinWait();
        }
    }

    private static void await(CountDownLatch latch) {
        try {
            latch.await();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}

package io.credence.internal.graph.compile;

import static org.objectweb.asm.Opcodes.*;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import java.util.List;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Writes instructions as a {@link Runnable} class whose constructor takes the arrays, kernels and numbers they name.
 */
final class Emitter {
    private static final String NAME = "io/credence/internal/graph/compile/Generated";

    /** The kinds of field, in the order of the constructor's parameters. */
    private enum Field {
        ARRAY("[D", AALOAD),
        KERNEL("Ljava/lang/Runnable;", AALOAD),
        CONSTANT("D", DALOAD),
        OFFSET("I", IALOAD);

        private final String type;
        private final int load;

        Field(String type, int load) {
            this.type = type;
            this.load = load;
        }
    }

    private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    private final MethodVisitor constructor;
    private final MethodVisitor run;
    private int locals;

    private Emitter() {
        writer.visit(V17, ACC_PUBLIC | ACC_FINAL, NAME, null, "java/lang/Object", new String[] {"java/lang/Runnable"});
        constructor = writer.visitMethod(ACC_PUBLIC, "<init>", "([[D[Ljava/lang/Runnable;[D[I)V", null, null);
        constructor.visitVarInsn(ALOAD, 0);
        constructor.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
        run = writer.visitMethod(ACC_PUBLIC, "run", "()V", null, null);
    }

    static byte[] emit(List<Instruction> instructions) {
        Emitter emitter = new Emitter();
        instructions.forEach(emitter::write);
        for (MethodVisitor method : List.of(emitter.constructor, emitter.run)) {
            method.visitInsn(RETURN);
            method.visitMaxs(0, 0);
        }
        return emitter.writer.toByteArray();
    }

    private void write(Instruction instruction) {
        if (instruction instanceof Instruction.Call call) {
            push(Field.KERNEL, call.kernel());
            if (call.brief()) {
                run.visitMethodInsn(INVOKEINTERFACE, "java/lang/Runnable", "run", "()V", true);
            } else {
                run.visitMethodInsn(
                        INVOKESTATIC, Type.getInternalName(Emitter.class), "call", "(Ljava/lang/Runnable;)V", false);
            }
        } else if (instruction instanceof Instruction.Store store) {
            push(Field.ARRAY, store.array());
            run.visitInsn(ICONST_0);
            run.visitVarInsn(DLOAD, slot(store.local()));
            run.visitInsn(DASTORE);
        } else {
            pushValue(instruction);
            run.visitVarInsn(DSTORE, slot(locals++));
        }
    }

    /**
     * Generated code calls long kernels through here, where the JIT sees every type and so inlines none. It would
     * spend a second on each method that had dozens of loops inlined, to save a few nanoseconds on each.
     */
    static void call(Runnable kernel) {
        kernel.run();
    }

    private void pushValue(Instruction instruction) {
        if (instruction instanceof Instruction.LoadConstant load) {
            push(Field.CONSTANT, load.constant());
        } else if (instruction instanceof Instruction.Load load) {
            push(Field.ARRAY, load.array());
            run.visitInsn(ICONST_0);
            run.visitInsn(DALOAD);
        } else if (instruction instanceof Instruction.LoadElement load) {
            push(Field.ARRAY, load.array());
            push(Field.OFFSET, load.offset());
            run.visitInsn(DALOAD);
        } else if (instruction instanceof Instruction.Compute compute) {
            // The receiver is a constant, so the JIT inlines the one definition of the operation.
            Type type = Type.getType(compute.op().getDeclaringClass());
            run.visitFieldInsn(GETSTATIC, type.getInternalName(), compute.op().name(), type.getDescriptor());
            compute.locals().forEach(local -> run.visitVarInsn(DLOAD, slot(local)));
            String descriptor = "(" + "D".repeat(compute.locals().size()) + ")D";
            run.visitMethodInsn(INVOKEVIRTUAL, type.getInternalName(), "at", descriptor, false);
        }
    }

    private static int slot(int local) {
        return 1 + 2 * local;
    }

    /** Declares a field, has the constructor fill it, and reads it. Each field is read by one instruction. */
    @SuppressWarnings("EnumOrdinal") // the order is that of the constructor's parameters
    private void push(Field field, int index) {
        String name = field.name() + index;
        writer.visitField(ACC_PRIVATE | ACC_FINAL, name, field.type, null, null);
        constructor.visitVarInsn(ALOAD, 0);
        constructor.visitVarInsn(ALOAD, 1 + field.ordinal());
        constructor.visitIntInsn(SIPUSH, index);
        constructor.visitInsn(field.load);
        constructor.visitFieldInsn(PUTFIELD, NAME, name, field.type);
        run.visitVarInsn(ALOAD, 0);
        run.visitFieldInsn(GETFIELD, NAME, name, field.type);
    }
}

package io.credence.spark;

import java.io.Serializable;
import java.nio.ByteBuffer;
import org.apache.spark.SparkEnv;
import org.apache.spark.serializer.SerializerInstance;
import scala.reflect.ClassTag;

/**
 * Java's serialisation, as Spark uses it for closures. Spark is handed only the bytes, which any serialiser that an
 * application sets for its data can carry. Kryo can carry neither records nor lambdas.
 */
final class Bytes {
    private Bytes() {}

    static byte[] of(Serializable value) {
        ByteBuffer buffer = serialiser().serialize(value, ClassTag.Any());
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }

    static <T> T read(byte[] bytes, Class<T> type) {
        return serialiser().deserialize(ByteBuffer.wrap(bytes), ClassTag.apply(type));
    }

    private static SerializerInstance serialiser() {
        return SparkEnv.get().closureSerializer().newInstance();
    }
}

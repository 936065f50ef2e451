<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.credence</groupId>
  <artifactId>credence</artifactId>
  <version>0.1.0-SNAPSHOT</version>

  <name>Credence</name>
  <description>Bayesian inference for the JVM, in plain Java.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2027-01-01T00:00:00Z</project.build.outputTimestamp>
    <ejml.version>0.46.1</ejml.version>
    <jmh.version>1.37</jmh.version>
    <commons-rng.version>1.7</commons-rng.version>
    <!-- -Dwarnings=-g lists every warning, where -Werror stops at the first file that has one. -->
    <warnings>-Werror</warnings>
    <!-- Numerical records hold arrays, graph nodes are compared by identity, and Javadoc is Checkstyle's job. -->
    <errorprone.options>-Xep:IdentityHashMapUsage:OFF -Xep:ArrayRecordComponent:OFF -Xep:ReferenceEquality:OFF -Xep:MissingSummary:OFF</errorprone.options>
    <nullaway.options>-Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=io.credence -XepOpt:NullAway:JSpecifyMode=true</nullaway.options>
    <!-- Program arguments and JVM options for a sample or a benchmark; the tests take the JVM options too. -->
    <args/>
    <jvmArgs/>
    <excludedGroups>thorough</excludedGroups>
    <!-- The seeds of each test that must hold in every seed. -->
    <repeats>2</repeats>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
      <version>3.6.1</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-numbers-gamma</artifactId>
      <version>1.2</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-csv</artifactId>
      <version>1.14.1</version>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
      <version>2.20.0</version>
    </dependency>
    <!-- Not ejml-simple: its jars share packages, which modules may not. -->
    <dependency>
      <groupId>org.ejml</groupId>
      <artifactId>ejml-ddense</artifactId>
      <version>${ejml.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <version>9.11.1</version>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>

    <!-- For pictures only. JFreeChart is LGPL, so users choose whether to take it. -->
    <dependency>
      <groupId>org.jfree</groupId>
      <artifactId>jfreechart</artifactId>
      <version>1.5.6</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.apache.xmlgraphics</groupId>
      <artifactId>batik-svggen</artifactId>
      <version>1.19</version>
      <optional>true</optional>
    </dependency>

    <dependency>
      <groupId>org.ejml</groupId>
      <artifactId>ejml-simple</artifactId>
      <version>${ejml.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>2.22.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <version>2.5.252</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>${project.basedir}</directory>
        <includes>
          <include>LICENSE</include>
        </includes>
        <targetPath>META-INF</targetPath>
      </resource>
    </resources>

    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>exec-maven-plugin</artifactId>
          <version>3.6.4</version>
          <configuration>
            <executable>${java.home}/bin/java</executable>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>

    <plugins>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
        <configuration>
          <java>
            <includes>
              <include>src/*/java/**/*.java</include>
              <include>samples/*.java</include>
            </includes>
            <palantirJavaFormat>
              <version>2.80.0</version>
            </palantirJavaFormat>
          </java>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>check</goal>
            </goals>
          </execution>
        </executions>
      </plugin>

      <plugin>
        <artifactId>maven-checkstyle-plugin</artifactId>
        <version>3.6.0</version>
        <configuration>
          <configLocation>.mvn/checkstyle.xml</configLocation>
          <sourceDirectories>
            <directory>src</directory>
            <directory>samples</directory>
          </sourceDirectories>
          <excludes>**/module-info.java</excludes> <!-- Checkstyle cannot parse it. -->
          <includeResources>false</includeResources>
          <includeTestResources>false</includeTestResources>
        </configuration>
        <dependencies>
          <dependency>
            <groupId>com.puppycrawl.tools</groupId>
            <artifactId>checkstyle</artifactId>
            <version>12.3.1</version>
          </dependency>
        </dependencies>
        <executions>
          <execution>
            <goals>
              <goal>check</goal>
            </goals>
          </execution>
        </executions>
      </plugin>

      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
        <configuration>
          <useModulePath>false</useModulePath> <!-- For all but the library itself. -->
        </configuration>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <!-- The strict compile below gives the warnings. This one would add that the Vector API is incubating. -->
              <showWarnings>false</showWarnings>
              <compilerArgs>
                <arg>-XDstringConcat=inline</arg> <!-- Linking each at run time would slow a cold start. -->
                <!-- Not `requires static`, which would make every user's compiler warn. -->
                <arg>--add-modules=jdk.incubator.vector</arg>
                <arg>--add-reads=io.credence=jdk.incubator.vector</arg>
              </compilerArgs>
            </configuration>
          </execution>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.basedir}/src/test/java</root>
                <root>${project.basedir}/samples</root>
              </compileSourceRoots>
            </configuration>
          </execution>
          <!-- A second, strict compile of the library, so that `mvn test` stays quick.
               The goal is testCompile because compile would replace the jar with its own output. -->
          <execution>
            <id>static-analysis</id>
            <phase>verify</phase>
            <goals>
              <goal>testCompile</goal>
            </goals>
            <configuration>
              <compileSourceRoots>
                <root>${project.build.sourceDirectory}</root>
              </compileSourceRoots>
              <testExcludes>
                <exclude>module-info.java</exclude>
                <exclude>**/IncubatorLoops.java</exclude> <!-- JDK 17 cannot silence that warning alone. -->
              </testExcludes>
              <outputDirectory>${project.build.directory}/analysed-classes</outputDirectory>
              <compilerArgs>
                <arg>-Xlint:all,-processing,-path,-classfile</arg>
                <arg>${warnings}</arg>
                <arg>-sourcepath</arg> <!-- Or javac finds the module descriptor by itself. -->
                <arg>${project.build.directory}/analysed-classes</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>-Xplugin:ErrorProne ${errorprone.options} ${nullaway.options}</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.12.10</version> <!-- Later ones refuse JSpecify mode before JDK 17.0.19. -->
                </path>
              </annotationProcessorPaths>
            </configuration>
          </execution>
        </executions>
      </plugin>

      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
        <configuration>
          <forkCount>2</forkCount>
          <useModulePath>false</useModulePath>
          <argLine>-XX:+UseSerialGC -Djava.util.logging.config.file=.mvn/logging.properties ${jvmArgs}</argLine>
          <systemPropertyVariables>
            <repeats>${repeats}</repeats>
            <java.awt.headless>true</java.awt.headless>
            <slf4j.internal.verbosity>ERROR</slf4j.internal.verbosity>
          </systemPropertyVariables>
        </configuration>
      </plugin>

      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.2</version>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- `mvn test -Pthorough` adds the slow statistical tests. -->
    <profile>
      <id>thorough</id>
      <properties>
        <excludedGroups/>
        <repeats>20</repeats>
      </properties>
    </profile>
    <!-- `mvn -q -Psample` runs the main sample, and `mvn -q -Dsample=Name` any other. -->
    <profile>
      <id>sample</id>
      <activation>
        <property>
          <name>sample</name>
        </property>
      </activation>
      <properties>
        <sample>CoalMining</sample>
      </properties>
      <build>
        <defaultGoal>compile exec:exec</defaultGoal>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <configuration>
              <classpathScope>compile</classpathScope>
              <inheritIo>true</inheritIo> <!-- So that a progress bar finds the terminal. -->
              <commandlineArgs>-Dfile.encoding=UTF-8 ${jvmArgs} -cp %classpath samples/${sample}.java ${args}</commandlineArgs>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- `mvn -q -Pshell` opens jshell with the library and its imports. -->
    <profile>
      <id>shell</id>
      <build>
        <defaultGoal>compile exec:exec</defaultGoal>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <configuration>
              <executable>${java.home}/bin/jshell</executable>
              <classpathScope>compile</classpathScope>
              <inheritIo>true</inheritIo>
              <commandlineArgs>--class-path %classpath --startup DEFAULT --startup samples/imports.jsh ${args}</commandlineArgs>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- `mvn -Prelease package` adds jars of the sources and the Javadoc. -->
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.3.1</version>
            <configuration>
              <archive>
                <addMavenDescriptor>false</addMavenDescriptor> <!-- Its file mode would follow the builder's umask. -->
              </archive>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.11.2</version>
            <configuration>
              <excludePackageNames>io.credence.internal.*</excludePackageNames>
              <!-- Javadoc 17 reads a module's sources in the platform's charset, whatever it is told. -->
              <additionalJOption>-J-Dfile.encoding=UTF-8</additionalJOption>
              <bottom>Licensed under Apache-2.0.</bottom>
              <failOnWarnings>true</failOnWarnings>
              <doclint>all,-missing</doclint>
              <javadocExecutable>${java.home}/bin/javadoc</javadocExecutable>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- `mvn -q -Dbench=Name -Dargs="..."` runs io.credence.bench.Name, from src/bench/java, in a JVM of its own. -->
    <profile>
      <id>bench</id>
      <activation>
        <property>
          <name>bench</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>org.openjdk.jmh</groupId>
          <artifactId>jmh-core</artifactId>
          <version>${jmh.version}</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.apache.commons</groupId>
          <artifactId>commons-rng-simple</artifactId>
          <version>${commons-rng.version}</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.apache.commons</groupId>
          <artifactId>commons-rng-sampling</artifactId>
          <version>${commons-rng.version}</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <defaultGoal>compile exec:exec</defaultGoal>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>bench</id>
                <phase>compile</phase>
                <goals>
                  <goal>testCompile</goal>
                </goals>
                <configuration>
                  <compileSourceRoots>
                    <root>${project.basedir}/src/bench/java</root>
                    <root>${project.basedir}/src/test/java/io/credence/bench</root>
                    <root>${project.basedir}/samples</root>
                  </compileSourceRoots>
                  <outputDirectory>${project.build.directory}/bench-classes</outputDirectory>
                  <generatedTestSourcesDirectory>${project.build.directory}/bench-sources</generatedTestSourcesDirectory>
                  <!-- For the hand-written kernel that gradients are compared with. -->
                  <compilerArgs>
                    <arg>--add-modules=jdk.incubator.vector</arg>
                  </compilerArgs>
                  <annotationProcessorPaths>
                    <path>
                      <groupId>org.openjdk.jmh</groupId>
                      <artifactId>jmh-generator-annprocess</artifactId>
                      <version>${jmh.version}</version>
                    </path>
                  </annotationProcessorPaths>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <configuration>
              <classpathScope>test</classpathScope>
              <commandlineArgs>${jvmArgs} -cp target/bench-classes${path.separator}%classpath io.credence.bench.${bench} ${args}</commandlineArgs>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- `mvn -Pspark verify` builds the Spark adapter into a jar of its own, and runs its tests instead of the others. -->
    <profile>
      <id>spark</id>
      <dependencies>
        <dependency>
          <groupId>org.apache.spark</groupId>
          <artifactId>spark-sql_2.13</artifactId>
          <version>4.3.0</version>
          <scope>provided</scope>
        </dependency>
        <!-- Spark refuses to start on any Jackson but its own. -->
        <dependency>
          <groupId>com.fasterxml.jackson.core</groupId>
          <artifactId>jackson-databind</artifactId>
          <version>2.21.2</version>
          <scope>provided</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>spark</id>
                <phase>compile</phase>
                <goals>
                  <goal>testCompile</goal>
                </goals>
                <configuration>
                  <compileSourceRoots>
                    <root>${project.basedir}/src/spark/java</root>
                  </compileSourceRoots>
                  <outputDirectory>${project.build.directory}/spark-classes</outputDirectory>
                </configuration>
              </execution>
              <execution>
                <id>spark-test</id>
                <phase>test-compile</phase>
                <goals>
                  <goal>testCompile</goal>
                </goals>
                <configuration>
                  <compileSourceRoots>
                    <root>${project.basedir}/src/spark/java</root>
                    <root>${project.basedir}/src/spark-test/java</root>
                  </compileSourceRoots>
                  <outputDirectory>${project.build.directory}/spark-test-classes</outputDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <testClassesDirectory>${project.build.directory}/spark-test-classes</testClassesDirectory>
              <!-- What spark-submit opens for Kryo and dates. It would also add the Vector module, which this driver is to lack.
                   These JVMs end too soon for C2 to pay. -->
              <argLine>-XX:TieredStopAtLevel=1 --add-opens=java.base/java.nio=ALL-UNNAMED --add-opens=java.base/java.lang.invoke=ALL-UNNAMED --add-opens=java.base/java.util=ALL-UNNAMED --add-opens=java.base/sun.util.calendar=ALL-UNNAMED ${jvmArgs}</argLine>
              <!-- Spark reads these from the environment alone. They keep every socket on loopback. -->
              <environmentVariables>
                <SPARK_HOME>${project.build.directory}/spark-home</SPARK_HOME>
                <SPARK_SCALA_VERSION>2.13</SPARK_SCALA_VERSION>
                <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
                <SPARK_LOCAL_HOSTNAME>127.0.0.1</SPARK_LOCAL_HOSTNAME>
              </environmentVariables>
            </configuration>
          </plugin>
          <plugin>
            <artifactId>maven-jar-plugin</artifactId>
            <executions>
              <execution>
                <id>spark</id>
                <goals>
                  <goal>jar</goal>
                </goals>
                <configuration>
                  <classifier>spark</classifier>
                  <classesDirectory>${project.build.directory}/spark-classes</classesDirectory>
                  <archive>
                    <manifestEntries>
                      <Automatic-Module-Name>io.credence.spark</Automatic-Module-Name>
                    </manifestEntries>
                  </archive>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

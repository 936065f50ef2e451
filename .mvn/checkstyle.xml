<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is the formatter's job, and bug patterns are Error Prone's. These rules keep the code easy to read. -->
<module name="Checker">
  <property name="charset" value="UTF-8"/>

  <module name="FileLength">
    <property name="max" value="1000"/>
  </module>
  <module name="LineLength">
    <property name="max" value="120"/>
    <property name="ignorePattern" value="^import |https?://"/>
  </module>

  <module name="TreeWalker">
    <module name="TypeName">
      <property name="format" value="^(?!.*(Utils?|Helper|Manager|Impl)$)[A-Z][a-zA-Z0-9]*$"/>
    </module>
    <module name="MethodName"/>
    <module name="MemberName"/>
    <module name="ParameterName"/>
    <module name="LocalVariableName"/>
    <module name="ConstantName"/>

    <module name="NeedBraces"/>
    <module name="ModifierOrder"/>
    <module name="EmptyStatement"/>
    <module name="EmptyCatchBlock"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="StringLiteralEquality"/>
    <module name="UnusedLocalVariable"/>
    <module name="OneTopLevelClass"/>
    <module name="MethodLength">
      <property name="max" value="100"/>
    </module>

    <module name="MissingJavadocType"/>
    <module name="MissingJavadocMethod">
      <property name="scope" value="protected"/>
    </module>
    <module name="JavadocVariable">
      <property name="accessModifiers" value="public, protected"/>
      <property name="tokens" value="VARIABLE_DEF"/>
    </module>
    <module name="RegexpSinglelineJava">
      <property name="format" value="Math\.random\(|\.printStackTrace\(\)"/>
      <property name="ignoreComments" value="true"/>
      <property name="message" value="The library keeps no global random state and prints nothing unasked."/>
    </module>
  </module>

  <module name="SuppressionSingleFilter">
    <property name="checks" value="Javadoc|RegexpSinglelineJava"/>
    <property name="files" value="src[\\/](test|bench)[\\/]|samples[\\/][^\\/]+$"/>
  </module>
  <module name="SuppressionSingleFilter">
    <property name="checks" value="Javadoc"/>
    <property name="files" value="credence[\\/]internal[\\/]"/>
  </module>
</module>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.verbscope</groupId>
  <artifactId>verbscope</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <name>Verbscope</name>
  <description>A debugger's workbench for RDMA</description>

  <modules>
    <module>model</module>
    <module>backends</module>
    <module>app</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2027-01-01T00:00:00Z</project.build.outputTimestamp>
    <maven.compiler.release>25</maven.compiler.release>
    <jackson.version>3.3.0</jackson.version>
    <javafx.version>26.0.2</javafx.version>
    <test.arguments>-Xmx2g -XX:+UseSerialGC --enable-native-access=ALL-UNNAMED
      -Dglass.platform=headless -Dprism.order=sw -Dtestfx.robot=glass</test.arguments>
    <test.seconds>900</test.seconds>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId><artifactId>junit-bom</artifactId><version>6.1.3</version>
        <type>pom</type><scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency><groupId>org.jspecify</groupId><artifactId>jspecify</artifactId><version>1.0.1</version></dependency>
    <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><scope>test</scope></dependency>
    <dependency><groupId>org.assertj</groupId><artifactId>assertj-core</artifactId><version>3.27.7</version><scope>test</scope></dependency>
    <dependency><groupId>net.jqwik</groupId><artifactId>jqwik</artifactId><version>1.9.3</version><scope>test</scope></dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
        <plugin><artifactId>maven-jar-plugin</artifactId><version>3.5.1</version></plugin>
        <plugin><artifactId>maven-dependency-plugin</artifactId><version>3.11.0</version></plugin>
        <plugin><groupId>org.codehaus.mojo</groupId><artifactId>exec-maven-plugin</artifactId><version>3.6.4</version></plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version>
          <configuration><showWarnings>true</showWarnings></configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId><version>3.6.1</version>
          <configuration>
            <argLine>${test.arguments}</argLine>
            <forkedProcessTimeoutInSeconds>${test.seconds}</forkedProcessTimeoutInSeconds>
            <failIfNoSpecifiedTests>false</failIfNoSpecifiedTests>
            <excludes><exclude>**/*LabIT.java</exclude></excludes>
            <!-- Tests must never read or write the settings of whoever runs them. -->
            <environmentVariables>
              <XDG_CONFIG_HOME>${project.build.directory}/home/config</XDG_CONFIG_HOME>
              <XDG_STATE_HOME>${project.build.directory}/home/state</XDG_STATE_HOME>
              <!-- As the launcher does, so that file names are not limited to ASCII. -->
              <LC_ALL>C.UTF-8</LC_ALL>
            </environmentVariables>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <artifactId>maven-toolchains-plugin</artifactId><version>3.3.0</version>
        <executions>
          <execution>
            <goals><goal>select-jdk-toolchain</goal></goals>
            <configuration><version>[25,)</version></configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId><artifactId>spotless-maven-plugin</artifactId><version>3.11.0</version>
        <configuration>
          <java><palantirJavaFormat><version>2.103.0</version></palantirJavaFormat></java>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- A million damaged inputs for each parser, in a small heap. The harness itself watches for hangs. -->
    <profile>
      <id>fuzz</id>
      <properties>
        <test>*FuzzTest</test>
        <test.arguments>-Xmx256m -XX:+UseSerialGC --enable-native-access=ALL-UNNAMED -Dfuzz.inputs=1000000</test.arguments>
        <test.seconds>0</test.seconds>
      </properties>
    </profile>
    <!-- The formatter, Error Prone and NullAway. Spotless ignores toolchains: run Maven itself on JDK 25. -->
    <profile>
      <id>checks</id>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId><artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution><phase>validate</phase><goals><goal>check</goal></goals></execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <failOnWarning>true</failOnWarning>
              <compilerArgs>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>-XDaddTypeAnnotationsToSymbol=true</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path><groupId>com.google.errorprone</groupId><artifactId>error_prone_core</artifactId><version>2.53.0</version></path>
                <path><groupId>com.uber.nullaway</groupId><artifactId>nullaway</artifactId><version>0.14.4</version></path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xplugin:ErrorProne ${errorprone.options} -Xep:NullAway:ERROR -XepOpt:NullAway:OnlyNullMarked=true -XepOpt:NullAway:JSpecifyMode=true</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xplugin:ErrorProne ${errorprone.options} -Xep:NullAway:OFF -XepOpt:NullAway:OnlyNullMarked=true</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
      <properties>
        <!-- Enum ordinals index tables and bit masks on the hot paths. -->
        <errorprone.options>-Xep:EnumOrdinal:OFF</errorprone.options>
      </properties>
    </profile>
  </profiles>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>dev.verbscope</groupId><artifactId>verbscope</artifactId><version>0.1.0</version></parent>
  <artifactId>verbscope-backends</artifactId>
  <description>Where timelines come from: simulations, live hosts, captures and logs</description>

  <dependencies>
    <dependency><groupId>dev.verbscope</groupId><artifactId>verbscope-model</artifactId><version>${project.version}</version></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions><execution><goals><goal>test-jar</goal></goals></execution></executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Test jars exist only when tests are compiled, which the launcher's build leaves out. -->
    <profile>
      <id>tests</id>
      <activation><property><name>!maven.test.skip</name></property></activation>
      <dependencies>
        <dependency>
          <groupId>dev.verbscope</groupId><artifactId>verbscope-model</artifactId><version>${project.version}</version>
          <type>test-jar</type><scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>

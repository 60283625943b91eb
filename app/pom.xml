<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>dev.verbscope</groupId><artifactId>verbscope</artifactId><version>0.1.0</version></parent>
  <artifactId>verbscope-app</artifactId>
  <description>The command line and the workbench</description>

  <dependencies>
    <dependency><groupId>dev.verbscope</groupId><artifactId>verbscope-backends</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>info.picocli</groupId><artifactId>picocli</artifactId><version>4.7.7</version></dependency>
    <dependency><groupId>org.openjfx</groupId><artifactId>javafx-controls</artifactId><version>${javafx.version}</version></dependency>
    <dependency><groupId>org.fxmisc.richtext</groupId><artifactId>richtextfx</artifactId><version>0.11.7</version></dependency>
    <dependency><groupId>io.github.mkpaz</groupId><artifactId>atlantafx-base</artifactId><version>3.0.0</version></dependency>
    <dependency><groupId>org.kordamp.ikonli</groupId><artifactId>ikonli-javafx</artifactId><version>12.4.0</version></dependency>
    <dependency><groupId>org.kordamp.ikonli</groupId><artifactId>ikonli-codicons-pack</artifactId><version>12.3.1</version></dependency>
    <!-- Only the font files in these two are used, so that text measures and looks the same on every machine. -->
    <dependency><groupId>com.formdev</groupId><artifactId>flatlaf-fonts-inter</artifactId><version>3.19</version><exclusions><exclusion><groupId>com.formdev</groupId><artifactId>flatlaf</artifactId></exclusion></exclusions></dependency>
    <dependency><groupId>com.formdev</groupId><artifactId>flatlaf-fonts-jetbrains-mono</artifactId><version>2.304</version><exclusions><exclusion><groupId>com.formdev</groupId><artifactId>flatlaf</artifactId></exclusion></exclusions></dependency>

    <dependency><groupId>org.testfx</groupId><artifactId>testfx-junit5</artifactId><version>4.0.18</version><scope>test</scope></dependency>
    <dependency><groupId>org.hamcrest</groupId><artifactId>hamcrest</artifactId><version>3.0</version><scope>test</scope></dependency>
    <dependency><groupId>com.tngtech.archunit</groupId><artifactId>archunit</artifactId><version>1.5.1</version><scope>test</scope></dependency>
  </dependencies>

  <build>
    <resources>
      <resource><directory>src/main/resources</directory></resource>
      <resource>
        <directory>../icons</directory><targetPath>icons</targetPath>
        <includes><include>*.png</include></includes>
      </resource>
    </resources>
    <plugins>
      <!-- The launcher compares the sources' age with this jar's, so every build writes it. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <outputDirectory>${project.build.directory}/lib</outputDirectory>
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <!-- JavaFX goes on the module path and the rest on the class path, so they are kept apart. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>libraries</id><phase>package</phase><goals><goal>copy-dependencies</goal></goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeGroupIds>org.openjfx</excludeGroupIds>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
          <execution>
            <id>javafx</id><phase>package</phase><goals><goal>copy-dependencies</goal></goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <includeGroupIds>org.openjfx</includeGroupIds>
              <includeClassifiers>linux,linux-aarch64,mac,mac-aarch64,win</includeClassifiers>
              <outputDirectory>${project.build.directory}/javafx</outputDirectory>
            </configuration>
          </execution>
          <!-- Where these do not lie beside its jars, JavaFX unpacks and checksums them at every start. -->
          <execution>
            <id>javafx-native</id><phase>package</phase><goals><goal>unpack-dependencies</goal></goals>
            <configuration>
              <includeArtifactIds>javafx-graphics</includeArtifactIds>
              <includes>*.so</includes>
              <overWriteReleases>true</overWriteReleases>
              <outputDirectory>${project.build.directory}/javafx</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Wherever the launcher's shell script runs. -->
    <profile>
      <id>start-up-caches</id>
      <activation><os><family>unix</family></os></activation>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId><artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>start-up-caches</id><phase>package</phase><goals><goal>exec</goal></goals>
                <configuration><executable>${project.basedir}/../packaging/prepare-start</executable></configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- Test jars exist only when tests are compiled, which the launcher's build leaves out. -->
    <profile>
      <id>tests</id>
      <activation><property><name>!maven.test.skip</name></property></activation>
      <dependencies>
        <dependency>
          <groupId>dev.verbscope</groupId><artifactId>verbscope-model</artifactId><version>${project.version}</version>
          <type>test-jar</type><scope>test</scope>
        </dependency>
        <dependency>
          <groupId>dev.verbscope</groupId><artifactId>verbscope-backends</artifactId><version>${project.version}</version>
          <type>test-jar</type><scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
    <!-- Tests that boot the lab VM or start sshd. They run the packaged program, so they come after packaging. -->
    <profile>
      <id>lab</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>lab</id><phase>integration-test</phase><goals><goal>test</goal></goals>
                <configuration>
                  <includes><include>**/*LabIT.java</include></includes>
                  <excludes combine.self="override"><exclude>none</exclude></excludes>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

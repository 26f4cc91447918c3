<?xml version="1.0" encoding="UTF-8"?>
<!-- Copies Neo4j and its Browser to lib/, and OpenGDS to plugins/, beside this file.
     OpenGDS is not shaded, so both are resolved together: each shared library then has one
     version, and Neo4j's wins because it comes first. -->
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>themegraph</groupId>
  <artifactId>neo4j</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId>
      <artifactId>neo4j</artifactId>
      <version>${neo4j.version}</version>
    </dependency>
    <dependency>
      <groupId>org.neo4j.app</groupId>
      <artifactId>neo4j-server</artifactId>
      <version>${neo4j.version}</version>
    </dependency>
    <dependency>
      <groupId>org.neo4j.client</groupId>
      <artifactId>neo4j-browser</artifactId>
      <version>${browser.version}</version>
    </dependency>
    <dependency>
      <groupId>org.neo4j.gds</groupId>
      <artifactId>proc</artifactId>
      <version>${gds.version}</version>
    </dependency>
    <dependency>
      <groupId>org.neo4j.gds</groupId>
      <artifactId>proc-sysinfo</artifactId>
      <version>${gds.version}</version>
    </dependency>
    <dependency>
      <groupId>org.neo4j.gds</groupId>
      <artifactId>opengds-extension</artifactId>
      <version>${gds.version}</version>
    </dependency>
    <dependency>
      <groupId>org.neo4j.gds</groupId>
      <artifactId>open-model-catalog</artifactId>
      <version>${gds.version}</version>
    </dependency>
    <dependency>
      <groupId>org.neo4j.gds</groupId>
      <artifactId>open-write-services</artifactId>
      <version>${gds.version}</version>
    </dependency>
  </dependencies>

  <build>
    <defaultGoal>dependency:copy-dependencies@lib dependency:copy-dependencies@plugins</defaultGoal>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <configuration>
          <includeScope>runtime</includeScope>
          <!-- Without the group, jars of Neo4j and GDS would have the same name. -->
          <prependGroupId>true</prependGroupId>
        </configuration>
        <executions>
          <execution>
            <id>lib</id>
            <configuration>
              <outputDirectory>lib</outputDirectory>
              <excludeGroupIds>org.neo4j.gds</excludeGroupIds>
            </configuration>
          </execution>
          <execution>
            <id>plugins</id>
            <configuration>
              <outputDirectory>plugins</outputDirectory>
              <includeGroupIds>org.neo4j.gds</includeGroupIds>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>

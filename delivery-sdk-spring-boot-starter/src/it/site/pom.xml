<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>example</groupId>
    <artifactId>applications</artifactId>
    <version>1</version>
  </parent>
  <artifactId>site</artifactId>
  <packaging>pom</packaging>

  <!-- One source, on each web stack. -->
  <modules>
    <module>../servlet</module>
    <module>../reactive</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>dev.deliverysdk</groupId>
      <artifactId>delivery-sdk-rx</artifactId>
      <version>@sdk@</version>
    </dependency>
    <dependency>
      <groupId>dev.deliverysdk</groupId>
      <artifactId>delivery-sdk-redis</artifactId>
      <version>@sdk@</version>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-actuator</artifactId>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-tracing-bridge-brave</artifactId>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-registry-prometheus</artifactId>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>../site</sourceDirectory>
  </build>

  <profiles>
    <profile>
      <id>boot-4</id>
      <activation>
        <property>
          <name>boot.line</name>
          <value>4</value>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>org.springframework.boot</groupId>
          <artifactId>spring-boot-micrometer-tracing-brave</artifactId>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>

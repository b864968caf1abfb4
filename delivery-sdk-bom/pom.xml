<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.deliverysdk</groupId>
    <artifactId>delivery-sdk-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>delivery-sdk-bom</artifactId>
  <packaging>pom</packaging>
  <name>Delivery SDK BOM</name>
  <description>One version for all of the Delivery SDK's libraries.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.deliverysdk</groupId>
        <artifactId>delivery-sdk</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.deliverysdk</groupId>
        <artifactId>delivery-sdk-rx</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.deliverysdk</groupId>
        <artifactId>delivery-sdk-redis</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.deliverysdk</groupId>
        <artifactId>delivery-sdk-testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.deliverysdk</groupId>
        <artifactId>delivery-sdk-spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>
</project>

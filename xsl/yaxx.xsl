<?xml version="1.0" encoding="UTF-8"?>
<!--
  Restores the source of a yaxx document, as UTF-8:

      xsltproc yaxx.xsl main.xml > main.c

  The source is the text of the leaves, in order. The stylesheet loops over
  them and never recurses, because processors limit the nesting of templates.
-->
<xsl:stylesheet version="1.0"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:yaxx="urn:YAcc-Xml-eXtension"
    xmlns:src="urn:yaxx:source:1"
    xmlns:str="http://exslt.org/strings">

  <xsl:output method="text" encoding="UTF-8"/>

  <!-- Elements of other namespaces are annotations. Each [1] ends a search early. -->
  <xsl:variable name="leaves" select="/descendant::*[
      (self::yaxx:* or self::src:*)
      and not(descendant::yaxx:*[1] or descendant::src:*[1])]"/>

  <!-- Bytes that XML cannot carry, such as <?yaxx-byte 0C?>. -->
  <xsl:variable name="bytes" select="$leaves/processing-instruction('yaxx-byte')"/>

  <!--
    The original YAXX kept no white space, so its tokens get a space between them. Its
    documents have an id on every element, and know nothing of the src: namespace.
  -->
  <xsl:variable name="root" select="/descendant::yaxx:*[1]"/>
  <xsl:variable name="is-original" select="$root/@id
      and not($root/namespace::*[. = 'urn:yaxx:source:1'])
      and not(/descendant::src:* or /descendant::yaxx:*[not(@id)])"/>

  <xsl:template match="/">
    <xsl:if test="not($leaves)">
      <xsl:message terminate="yes">This is not a yaxx document.</xsl:message>
    </xsl:if>
    <xsl:if test="/descendant::src:archive[1] or /descendant::src:unit[1]">
      <xsl:message terminate="yes">This is an archive, which holds files and not one source. Use 'yaxx unparse --out-dir'.</xsl:message>
    </xsl:if>
    <xsl:for-each select="/descendant::*[(self::yaxx:* or self::src:*) and *[1]
        and text()[normalize-space()] and (descendant::yaxx:*[1] or descendant::src:*[1])][1]">
      <xsl:message terminate="yes">The text "<xsl:value-of select="normalize-space(text()[normalize-space()])"/>" stands between elements, where it would be lost. New source must be in an element of its own, such as src:skip.</xsl:message>
    </xsl:for-each>
    <!-- Saxon sees nothing past the first element that is 32,767 levels deep, and does not say so. -->
    <xsl:if test="contains(system-property('xsl:vendor'), 'Saxon')
        and /descendant::*[last()]/ancestor::*[32766]">
      <xsl:message terminate="yes">The document is too deep for Saxon. Use 'yaxx unparse', or convert with '--shape flat'.</xsl:message>
    </xsl:if>
    <xsl:if test="$bytes">
      <xsl:call-template name="check-bytes"/>
    </xsl:if>
    <!-- An empty rule of the original holds a line break. -->
    <xsl:for-each select="$leaves[not($is-original) or text()[. != '&#10;']]">
      <xsl:if test="$is-original and position() != 1">
        <xsl:text> </xsl:text>
      </xsl:if>
      <xsl:for-each select="node()">
        <xsl:choose>
          <xsl:when test="self::text()">
            <xsl:value-of select="."/>
          </xsl:when>
          <xsl:when test="self::processing-instruction('yaxx-byte')">
            <xsl:call-template name="write-byte"/>
          </xsl:when>
        </xsl:choose>
      </xsl:for-each>
    </xsl:for-each>
  </xsl:template>

  <!--
    A byte from 80 up can only be written as part of a character, which a
    scanner may have cut across tokens. Its first byte writes all of it.
  -->
  <xsl:template name="write-byte">
    <xsl:variable name="digit" select="substring(., 1, 1)"/>
    <xsl:variable name="escaped">
      <xsl:value-of select="concat('%', normalize-space())"/>
      <xsl:if test="contains('CDEFcdef', $digit)">
        <xsl:value-of select="concat('%', normalize-space(following::processing-instruction('yaxx-byte')[1]))"/>
      </xsl:if>
      <xsl:if test="contains('EFef', $digit)">
        <xsl:value-of select="concat('%', normalize-space(following::processing-instruction('yaxx-byte')[2]))"/>
      </xsl:if>
      <xsl:if test="contains('Ff', $digit)">
        <xsl:value-of select="concat('%', normalize-space(following::processing-instruction('yaxx-byte')[3]))"/>
      </xsl:if>
    </xsl:variable>
    <xsl:if test="function-available('str:decode-uri') and not(contains('89ABab', $digit))">
      <xsl:value-of select="str:decode-uri($escaped)"/>
    </xsl:if>
  </xsl:template>

  <!-- Stops, before anything is written, unless every byte can be. -->
  <xsl:template name="check-bytes">
    <!-- The source with each stretch of text cut to a dot: UTF-8 only if the source is. -->
    <xsl:variable name="outline">
      <xsl:for-each select="$leaves">
        <xsl:for-each select="node()">
          <xsl:if test="self::text()">.</xsl:if>
          <xsl:if test="self::processing-instruction('yaxx-byte')">
            <xsl:value-of select="concat('%', normalize-space())"/>
          </xsl:if>
        </xsl:for-each>
      </xsl:for-each>
    </xsl:variable>
    <xsl:variable name="unwritable" select="$bytes[
        normalize-space() = '00'
        or translate(normalize-space(), '123456789ABCDEFabcdef', '000000000000000000000') != '00']"/>
    <!-- libxslt's decoder lets stray continuation bytes pass, so they are counted. -->
    <xsl:variable name="strays" select="
        count($bytes[contains('89ABab', substring(., 1, 1))])
        - count($bytes[contains('CDEFcdef', substring(., 1, 1))])
        - count($bytes[contains('EFef', substring(., 1, 1))])
        - count($bytes[contains('Ff', substring(., 1, 1))])"/>
    <xsl:choose>
      <xsl:when test="not(function-available('str:decode-uri'))">
        <xsl:message terminate="yes">The source has control characters or other bytes that this XSLT processor cannot write. Use 'yaxx unparse'.</xsl:message>
      </xsl:when>
      <xsl:when test="$unwritable or $strays != 0 or not(str:decode-uri($outline))">
        <xsl:message terminate="yes">The source has a NUL or bytes that are not UTF-8, which XSLT cannot write. Use 'yaxx unparse'.</xsl:message>
      </xsl:when>
    </xsl:choose>
  </xsl:template>
</xsl:stylesheet>

<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE catalog [
  <!ELEMENT catalog (part+)>
  <!ELEMENT part (#PCDATA | note)*>
  <!ELEMENT note EMPTY>
  <!ATTLIST part id ID #REQUIRED unit (mm | inch) "mm">
  <!ENTITY maker "Example Works">
]>
<?xml-stylesheet type="text/xsl" href="catalog.xsl"?>
<catalog>
  <!-- Prices are elsewhere. -->
  <part id="p1">Bolt, 6 &#215; 40, by &maker;<note/></part>
  <part id='p2' unit="inch"><![CDATA[Washer <¼">]]></part>
</catalog>

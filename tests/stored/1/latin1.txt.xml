<?xml version="1.0" encoding="UTF-8"?>
<yaxx:file xmlns:yaxx="urn:YAcc-Xml-eXtension" xmlns:src="urn:yaxx:source:1" src:encoding="windows-1252">
  <yaxx:START/>
  <src:skip kind="comment">% café</src:skip>
  <src:space>
</src:space>
  <yaxx:item>
    <yaxx:K_type>type</yaxx:K_type>
    <src:space> </src:space>
    <yaxx:name>
      <yaxx:ID>t</yaxx:ID>
    </yaxx:name>
    <yaxx:CHAR59>;</yaxx:CHAR59>
  </yaxx:item>
  <src:space>
</src:space>
</yaxx:file>

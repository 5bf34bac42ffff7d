<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name></name>
    <message>
        <source>the shape {} has a negative axis</source>
        <translation>形状 {} 中有负数轴</translation>
    </message>
    <message>
        <source>the shape {} is past the limit of {} elements</source>
        <translation>形状 {} 超出 {} 个元素的上限</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not a shape; write it like 1,3,8,8 or 1x3x8x8</source>
        <translation>“{}”不是形状；请写成 1,3,8,8 或 1x3x8x8 的形式</translation>
    </message>
    <message>
        <source>rank {} is past the limit of {}</source>
        <translation>维数 {} 超出上限 {}</translation>
    </message>
    <message>
        <source>the shape {} has {} elements, past the limit of {}</source>
        <translation>形状 {} 有 {} 个元素，超出上限 {}</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not an index; write it like 0,17,1,2</source>
        <translation>“{}”不是索引；请写成 0,17,1,2 的形式</translation>
    </message>
    <message>
        <source>expected a whole number, found &apos;{}&apos;</source>
        <translation>应为整数，实为“{}”</translation>
    </message>
    <message>
        <source>actual is {} and expected is {}</source>
        <translation>实际数据为 {}，标杆为 {}</translation>
    </message>
    <message>
        <source>--attr {} applies to none of the dumps</source>
        <translation>--attr {} 不适用于任何 dump 文件</translation>
    </message>
    <message>
        <source>there is no reference for the type {}</source>
        <translation>类型 {} 没有参考实现</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>; {} has {}</source>
        <translation>；{} 的属性有：{}</translation>
    </message>
    <message>
        <source>no operator has an attribute {}{}</source>
        <translation>没有任何算子带有属性 {}{}</translation>
    </message>
    <message>
        <source>expected [OPERATOR.]NAME=VALUE, such as Conv2D.pads=1,1,1,1, found {}</source>
        <translation>应为 [算子.]名称=值，例如 Conv2D.pads=1,1,1,1，实为 {}</translation>
    </message>
    <message>
        <source>there is no reference for the type {}; the known ones are {}</source>
        <translation>类型 {} 没有参考实现；已支持的有 {}</translation>
    </message>
    <message>
        <source>; dump with dump_mode all</source>
        <translation>；请将 dump_mode 设为 all 后重新 dump</translation>
    </message>
    <message>
        <source>expected the inputs of {} ({}), found {}{}</source>
        <translation>应有 {} 的输入（{}），实有 {} 个{}</translation>
    </message>
    <message>
        <source>output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>expected {} of {}, found {}{}</source>
        <translation>{1} 应有 {0}，实有 {2} 个{3}</translation>
    </message>
    <message>
        <source>expected</source>
        <translation>标杆</translation>
    </message>
    <message>
        <source>actual</source>
        <translation>实际数据</translation>
    </message>
    <message>
        <source>{}, so {} is taken to be {}</source>
        <translation>{}，因此将{}视为 {}</translation>
    </message>
    <message>
        <source> or </source>
        <translation> 或 </translation>
    </message>
    <message>
        <source>both are empty</source>
        <translation>两边均为空</translation>
    </message>
    <message>
        <source>the one element matches</source>
        <translation>唯一的元素一致</translation>
    </message>
    <message>
        <source>all {} elements match</source>
        <translation>全部 {} 个元素一致</translation>
    </message>
    <message>
        <source>1 of {} elements mismatches ({}%)</source>
        <translation>{} 个元素中有 1 个不一致（{}%）</translation>
    </message>
    <message>
        <source>{} of {} elements mismatch ({}%)</source>
        <translation>{1} 个元素中有 {0} 个不一致（{2}%）</translation>
    </message>
    <message>
        <source>of the axis orders that fit, {} matches</source>
        <translation>在可行的轴顺序中，{} 比对一致</translation>
    </message>
    <message>
        <source>no axis order that fits matches, so {} is used</source>
        <translation>可行的轴顺序均不一致，因此采用 {}</translation>
    </message>
    <message>
        <source>it takes the other side&apos;s shape {}, so {} of its cells are padding, {} of them not zero</source>
        <translation>采用另一边的形状 {}，因此有 {} 个单元是填充，其中 {} 个不为零</translation>
    </message>
    <message>
        <source>{} has no shape of its own, and the other side&apos;s {} does not fit its {} bytes</source>
        <translation>{} 自身没有形状，而另一边的 {} 与它的 {} 字节不符</translation>
    </message>
    <message>
        <source>undefined</source>
        <translation>无定义</translation>
    </message>
    <message>
        <source>expected a number that is not negative, such as 0.001 or 1e-3, found &apos;{}&apos;</source>
        <translation>应为非负数，例如 0.001 或 1e-3，实为“{}”</translation>
    </message>
    <message>
        <source>expected a share from 0 to 1, such as 0.01 or 1%, found &apos;{}&apos;</source>
        <translation>应为 0 到 1 之间的比例，例如 0.01 或 1%，实为“{}”</translation>
    </message>
    <message>
        <source>{} has no effect on {}</source>
        <translation>{} 对 {} 不起作用</translation>
    </message>
    <message>
        <source>cannot start a process: {}</source>
        <translation>无法启动进程：{}</translation>
    </message>
    <message>
        <source>hung</source>
        <translation>无响应</translation>
    </message>
    <message>
        <source>crashed</source>
        <translation>崩溃</translation>
    </message>
    <message>
        <source>it changed while it was read; try again once it is written</source>
        <translation>文件在读取过程中发生了变化；请等写入完成后重试</translation>
    </message>
    <message>
        <source>a folder; name a file in it</source>
        <translation>文件夹；请指定其中的文件</translation>
    </message>
    <message>
        <source>a pipe or a device</source>
        <translation>管道或设备</translation>
    </message>
    <message>
        <source>line {} is longer than the limit of {} bytes</source>
        <translation>第 {} 行超出 {} 字节的上限</translation>
    </message>
    <message>
        <source>expected {} bytes, found {}</source>
        <translation>应有 {} 字节，实有 {} 字节</translation>
    </message>
    <message>
        <source>it takes {} bytes of scratch space, and {} has {}; make room, or point TMPDIR elsewhere</source>
        <translation>需要 {} 字节的临时空间，而 {} 只有 {} 字节；请腾出空间，或将 TMPDIR 指向别处</translation>
    </message>
    <message>
        <source>cannot make a scratch file in {}: {}</source>
        <translation>无法在 {} 中创建临时文件：{}</translation>
    </message>
    <message>
        <source>axes {} and {}</source>
        <translation>轴 {} 与轴 {} </translation>
    </message>
    <message>
        <source>rows and columns</source>
        <translation>行与列</translation>
    </message>
    <message>
        <source>Actual&apos;s values lie as if its {} were swapped; undoing that {}.</source>
        <translation>实际数据的排列如同{}互换过；还原后{}。</translation>
    </message>
    <message>
        <source>Actual has its {} swapped; swapping them back {}.</source>
        <translation>实际数据的{}互换了；换回后{}。</translation>
    </message>
    <message>
        <source>makes all but {} elements match</source>
        <translation>只剩 {} 个元素不一致</translation>
    </message>
    <message>
        <source>{} and {} more</source>
        <translation>{} 及另外 {} 个</translation>
    </message>
    <message>
        <source>{} and {}</source>
        <translation>{} 和 {}</translation>
    </message>
    <message>
        <source>index</source>
        <translation>索引</translation>
    </message>
    <message>
        <source>column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>row</source>
        <translation>行</translation>
    </message>
    <message>
        <source>in the last, partial block of {} ({} {})</source>
        <translation>不足 {} 的尾块（{} {}）</translation>
    </message>
    <message>
        <source>in {} of {} {} tiles ({})</source>
        <translation> {1} 个 {2} 分形中的 {0} 个（{3}）</translation>
    </message>
    <message>
        <source>at about {} {} of {}</source>
        <translation> {0} 约 {1}（共 {2}）</translation>
    </message>
    <message>
        <source>at {} {} of {}</source>
        <translation> {0} {1}（共 {2}）</translation>
    </message>
    <message>
        <source>in {} lane {} of {}</source>
        <translation> {0} 的第 {1} 位（共 {2} 位）</translation>
    </message>
    <message>
        <source>at {} {} of every {}</source>
        <translation> {0} 方向每 {2} 个中的位置 {1}</translation>
    </message>
    <message>
        <source>minus</source>
        <translation>减去</translation>
    </message>
    <message>
        <source>plus</source>
        <translation>加上</translation>
    </message>
    <message>
        <source>Actual is expected {} {}; undoing that {}.</source>
        <translation>实际值等于标杆值{} {}；抵消后{}。</translation>
    </message>
    <message>
        <source>infinite</source>
        <translation>Inf</translation>
    </message>
    <message>
        <source>NaN or infinite</source>
        <translation>NaN 或 Inf</translation>
    </message>
    <message>
        <source>in actual only</source>
        <translation>仅实际数据</translation>
    </message>
    <message>
        <source>in expected only</source>
        <translation>仅标杆</translation>
    </message>
    <message>
        <source>on one side</source>
        <translation>其中一边</translation>
    </message>
    <message>
        <source>{} {} {} {}, as at {}.</source>
        <translation>{0}都是{3}为 {2}，例如 {4}。</translation>
    </message>
    <message>
        <source>{} {} where actual sits at an end of {}&apos;s range, {} to {}; expected goes from {} to {}.</source>
        <translation>{0}出现在实际值到达 {2} 取值范围（{3} 至 {4}）端点之处；标杆的范围是 {5} 至 {6}。</translation>
    </message>
    <message>
        <source>The one mismatch</source>
        <translation>唯一的一处不一致</translation>
    </message>
    <message>
        <source>All {} mismatches</source>
        <translation>全部 {} 处不一致</translation>
    </message>
    <message>
        <source>{} of the {} mismatches</source>
        <translation>{1} 处不一致中有 {0} 处</translation>
    </message>
    <message>
        <source>All or nearly all of the {} mismatches</source>
        <translation>{} 处不一致全部或几乎全部</translation>
    </message>
    <message>
        <source>About {}% of the {} mismatches</source>
        <translation>{1} 处不一致中约有 {0}% </translation>
    </message>
    <message>
        <source>removes all {} mismatches</source>
        <translation>可消除全部 {} 处不一致</translation>
    </message>
    <message>
        <source>leaves only {} of the {} mismatches</source>
        <translation>，{1} 处不一致只剩 {0} 处</translation>
    </message>
    <message>
        <source> That leaves aside {} more that only just miss the tolerance.</source>
        <translation>另有 {} 处仅略超容差，未计入。</translation>
    </message>
    <message>
        <source>{} of {}&apos;s {} padding cells, first at {} as stored</source>
        <translation>{1}的 {2} 个填充单元中有 {0} 个，第一个存储在 {3}</translation>
    </message>
    <message>
        <source>, and in </source>
        <translation>；</translation>
    </message>
    <message>
        <source>Padding is not zero in {}; a later kernel may read it.</source>
        <translation>填充不为零：{}。后续的核函数可能会读到它。</translation>
    </message>
    <message>
        <source>Padding is not zero in {}; this kernel may have read it.</source>
        <translation>填充不为零：{}。此核函数可能已读到它。</translation>
    </message>
    <message>
        <source>its ATB header is cut short or damaged: it has no line &apos;$End=1&apos;</source>
        <translation>ATB 文件头被截断或已损坏：没有“$End=1”这一行</translation>
    </message>
    <message>
        <source>its ATB header has no &apos;{}&apos;</source>
        <translation>ATB 文件头中没有“{}”</translation>
    </message>
    <message>
        <source>its ATB header is damaged: &apos;{}&apos; is {}</source>
        <translation>ATB 文件头已损坏：“{}”为 {}</translation>
    </message>
    <message>
        <source>its values were not saved, only its type and shape</source>
        <translation>未保存数值，只保存了数据类型和形状</translation>
    </message>
    <message>
        <source>its ATB header is damaged: &apos;data&apos; is {}</source>
        <translation>ATB 文件头已损坏：“data”为 {}</translation>
    </message>
    <message>
        <source>its values are those of {}, but {} has no operation {}</source>
        <translation>其数值取自 {}，但 {} 中没有 operation {}</translation>
    </message>
    <message>
        <source>its references to other tensors run in a circle</source>
        <translation>对其他张量的引用形成了循环</translation>
    </message>
    <message>
        <source>its values lie in another file</source>
        <translation>其数值位于另一个文件中</translation>
    </message>
    <message>
        <source>its values lie in {}, which is no ATB tensor</source>
        <translation>其数值位于 {}，但那不是 ATB 张量</translation>
    </message>
    <message>
        <source>its dims {} are read as {}</source>
        <translation>dims {} 按 {} 读取</translation>
    </message>
    <message>
        <source>its dims</source>
        <translation>其 dims</translation>
    </message>
    <message>
        <source>type {}</source>
        <translation>类型 {}</translation>
    </message>
    <message>
        <source>{} {} takes {} bytes, found {}</source>
        <translation>{} {} 需要 {} 字节，实有 {} 字节</translation>
    </message>
    <message>
        <source>its shape takes {} of its {} bytes; the rest are not read</source>
        <translation>共 {1} 字节，其形状只用到 {0} 字节；其余部分不读取</translation>
    </message>
    <message>
        <source>its brackets nest deeper than the limit of {} axes</source>
        <translation>方括号的嵌套超出 {} 个轴的上限</translation>
    </message>
    <message>
        <source>expected a number, found &apos;[&apos;</source>
        <translation>应为数字，实为“[”</translation>
    </message>
    <message>
        <source>expected &apos;[&apos;, found &apos;]&apos;</source>
        <translation>应为“[”，实为“]”</translation>
    </message>
    <message>
        <source>item</source>
        <translation>项</translation>
    </message>
    <message>
        <source>expected {} in these brackets, found {}</source>
        <translation>这对方括号中应有 {}，实有 {} 项</translation>
    </message>
    <message>
        <source>expected a number, found {}</source>
        <translation>应为数字，实为 {}</translation>
    </message>
    <message>
        <source>expected &apos;[&apos;, found {}</source>
        <translation>应为“[”，实为 {}</translation>
    </message>
    <message>
        <source>its name says {}, but {} is no storage shape of that, so it opens as stored</source>
        <translation>文件名表明是 {}，但 {} 不是该格式的存储形状，因此按存储原样打开</translation>
    </message>
    <message>
        <source>its original shape is dynamic, and is passed over</source>
        <translation>原始形状是动态的，已忽略</translation>
    </message>
    <message>
        <source>a scalar</source>
        <translation>标量</translation>
    </message>
    <message>
        <source>a flat list</source>
        <translation>一维列表</translation>
    </message>
    <message>
        <source>it has {} bytes and no shape, so it is read as {}</source>
        <translation>有 {} 字节但没有形状，因此按{}读取</translation>
    </message>
    <message>
        <source>it is named like an operator dump, but its header of {} bytes is damaged</source>
        <translation>文件名像算子 dump 文件，但其 {} 字节的文件头已损坏</translation>
    </message>
    <message>
        <source>it is named like an operator dump, but it promises a header of {} bytes; the file has {} and the limit is {}</source>
        <translation>文件名像算子 dump 文件，但声称文件头有 {} 字节；文件只有 {} 字节，上限为 {} 字节</translation>
    </message>
    <message>
        <source>an operator dump has no number for {}</source>
        <translation>算子 dump 文件中没有 {} 的编号</translation>
    </message>
    <message>
        <source>{} (format {})</source>
        <translation>{}（格式 {}）</translation>
    </message>
    <message>
        <source>format {}</source>
        <translation>格式 {}</translation>
    </message>
    <message>
        <source>its type is float8_e{}m{}fnuz, which opens as float32</source>
        <translation>数据类型为 float8_e{}m{}fnuz，按 float32 打开</translation>
    </message>
    <message>
        <source>it is damaged: libhdf5 {} on it</source>
        <translation>文件已损坏：libhdf5 读取时{}</translation>
    </message>
    <message>
        <source>libhdf5 gives no reason</source>
        <translation>libhdf5 未给出原因</translation>
    </message>
    <message>
        <source>cannot {}: {}</source>
        <translation>无法{}：{}</translation>
    </message>
    <message>
        <source>start libhdf5</source>
        <translation>启动 libhdf5</translation>
    </message>
    <message>
        <source>describe the shape</source>
        <translation>描述形状</translation>
    </message>
    <message>
        <source>open it as HDF5</source>
        <translation>按 HDF5 打开</translation>
    </message>
    <message>
        <source>read a dataset&apos;s shape</source>
        <translation>读取数据集的形状</translation>
    </message>
    <message>
        <source>it needs the HDF5 filter {} &apos;{}&apos;, which is not installed; repack it with gzip</source>
        <translation>需要 HDF5 过滤器 {}“{}”，但未安装；请用 gzip 重新打包</translation>
    </message>
    <message>
        <source>read the file&apos;s size</source>
        <translation>读取文件大小</translation>
    </message>
    <message>
        <source>the file is cut short: expected {} bytes, found {}</source>
        <translation>文件被截断：应有 {} 字节，实有 {} 字节</translation>
    </message>
    <message>
        <source>read the dataset&apos;s type</source>
        <translation>读取数据集的类型</translation>
    </message>
    <message>
        <source>its number type of {} bytes is none that we read</source>
        <translation>不支持这种 {} 字节的数值类型</translation>
    </message>
    <message>
        <source>read how the dataset is stored</source>
        <translation>读取数据集的存储方式</translation>
    </message>
    <message>
        <source>its shape {} takes {} bytes, found {}</source>
        <translation>形状 {} 需要 {} 字节，实有 {} 字节</translation>
    </message>
    <message>
        <source>read the attributes</source>
        <translation>读取属性</translation>
    </message>
    <message>
        <source>list this group</source>
        <translation>列出此组</translation>
    </message>
    <message>
        <source>read an object&apos;s header</source>
        <translation>读取对象头</translation>
    </message>
    <message>
        <source>open the dataset</source>
        <translation>打开数据集</translation>
    </message>
    <message>
        <source>open the root group</source>
        <translation>打开根组</translation>
    </message>
    <message>
        <source>its float type is none of ours, so it is rounded to float64</source>
        <translation>不支持其浮点类型，因此舍入为 float64</translation>
    </message>
    <message>
        <source>describe the number type</source>
        <translation>描述数值类型</translation>
    </message>
    <message>
        <source>read a dataset&apos;s chunks</source>
        <translation>读取数据集的分块</translation>
    </message>
    <message>
        <source>it is damaged: its chunks are empty</source>
        <translation>文件已损坏：分块为空</translation>
    </message>
    <message>
        <source>read the values</source>
        <translation>读取数值</translation>
    </message>
    <message>
        <source>write HDF5</source>
        <translation>写入 HDF5</translation>
    </message>
    <message>
        <source>its JSON is damaged at byte {}, near {}</source>
        <translation>JSON 在第 {} 字节处损坏，位于 {} 附近</translation>
    </message>
    <message>
        <source>{} is no {} value</source>
        <translation>{} 不是 {} 值</translation>
    </message>
    <message>
        <source>value</source>
        <translation>个值</translation>
    </message>
    <message>
        <source>it has {} beyond the range of {}</source>
        <translation>有 {}超出 {} 的范围</translation>
    </message>
    <message>
        <source>line {}</source>
        <translation>第 {} 行</translation>
    </message>
    <message>
        <source>no values follow its heading in line {}</source>
        <translation>第 {} 行的标题之后没有数值</translation>
    </message>
    <message>
        <source>its values after line {} are cut short: a &apos;]&apos; is missing</source>
        <translation>第 {} 行之后的数值被截断：缺少“]”</translation>
    </message>
    <message>
        <source>{} printed as &apos;-&apos; read as NaN</source>
        <translation>{}打印为“-”，按 NaN 读取</translation>
    </message>
    <message>
        <source>its dump_size is {}, but {} are printed</source>
        <translation>dump_size 为 {}，但打印了 {} 个值</translation>
    </message>
    <message>
        <source>its values were printed with six decimals, so small ones are lossy</source>
        <translation>数值打印时只保留六位小数，因此较小的值有精度损失</translation>
    </message>
    <message>
        <source>its type is {}, and it opens as float64</source>
        <translation>数据类型为 {}，按 float64 打开</translation>
    </message>
    <message>
        <source>it has no &apos;{}&apos;</source>
        <translation>缺少“{}”</translation>
    </message>
    <message>
        <source>expected layout metadata of version {}, found {}; a later Tilescope wrote it</source>
        <translation>排布元数据的版本应为 {}，实为 {}；它由更新版本的 Tilescope 写入</translation>
    </message>
    <message>
        <source>its layout metadata is damaged</source>
        <translation>排布元数据已损坏</translation>
    </message>
    <message>
        <source>it describes {} {}, which the values are not</source>
        <translation>它描述的是 {} {}，与数值不符</translation>
    </message>
    <message>
        <source>line {}: expected two names with a comma between, found {}</source>
        <translation>第 {} 行：应为用逗号分隔的两个名称，实为 {}</translation>
    </message>
    <message>
        <source>the npy header is damaged: it has no &apos;{}&apos;</source>
        <translation>npy 文件头已损坏：缺少“{}”</translation>
    </message>
    <message>
        <source>expected an array of numbers, found one of records</source>
        <translation>应为数值数组，实为结构化数组</translation>
    </message>
    <message>
        <source>the npy header is damaged</source>
        <translation>npy 文件头已损坏</translation>
    </message>
    <message>
        <source>the npy header is damaged: &apos;fortran_order&apos; is neither True nor False</source>
        <translation>npy 文件头已损坏：“fortran_order”既不是 True 也不是 False</translation>
    </message>
    <message>
        <source>expected an array of numbers, found one of Python objects, which is never unpickled</source>
        <translation>应为数值数组，实为 Python 对象数组，这类数组一律不做反序列化</translation>
    </message>
    <message>
        <source>expected an array of numbers, found one of texts or times ({})</source>
        <translation>应为数值数组，实为文本或时间数组（{}）</translation>
    </message>
    <message>
        <source>expected a number type, found {}</source>
        <translation>应为数值类型，实为 {}</translation>
    </message>
    <message>
        <source>npy has no name for {0}, so it is written as {1}; view it as {0} when you load it</source>
        <translation>npy 没有 {0} 类型，因此写为 {1}；加载后请 view 为 {0}</translation>
    </message>
    <message>
        <source>the file is cut short: expected a header of at least 12 bytes, found {}</source>
        <translation>文件被截断：文件头至少应有 12 字节，实有 {} 字节</translation>
    </message>
    <message>
        <source>expected npy version 1, 2 or 3, found {}</source>
        <translation>npy 版本应为 1、2 或 3，实为 {}</translation>
    </message>
    <message>
        <source>the file is cut short: expected a header of {} bytes, found {}</source>
        <translation>文件被截断：文件头应有 {} 字节，实有 {} 字节</translation>
    </message>
    <message>
        <source>the file is cut short: expected {} bytes of values from byte {} on, found {}</source>
        <translation>文件被截断：从第 {1} 字节起应有 {0} 字节的数值，实有 {2} 字节</translation>
    </message>
    <message>
        <source>byte</source>
        <translation>字节</translation>
    </message>
    <message>
        <source>the {} after its first array are not read</source>
        <translation>第一个数组之后的 {}不读取</translation>
    </message>
    <message>
        <source>it is damaged: it does not start with \x93NUMPY</source>
        <translation>文件已损坏：开头不是 \x93NUMPY</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is passed over: {}</source>
        <translation>已跳过“{}”：{}</translation>
    </message>
    <message>
        <source>cannot write it: {}</source>
        <translation>无法写入：{}</translation>
    </message>
    <message>
        <source>expected a float status of at least {} bytes, found {}</source>
        <translation>浮点状态至少应有 {} 字节，实有 {} 字节</translation>
    </message>
    <message>
        <source>unit {}</source>
        <translation>单元 {}</translation>
    </message>
    <message>
        <source>expected a float status of {} bytes, found {}</source>
        <translation>浮点状态应有 {} 字节，实有 {} 字节</translation>
    </message>
    <message>
        <source>the unknown opcode 0x{:02x}</source>
        <translation>未知的操作码 0x{:02x}</translation>
    </message>
    <message>
        <source>its pickle is damaged at byte {}: found {}</source>
        <translation>pickle 在第 {} 字节处损坏：遇到{}</translation>
    </message>
    <message>
        <source>its end</source>
        <translation>数据末尾</translation>
    </message>
    <message>
        <source>its pickle has more objects than the limit of {}</source>
        <translation>pickle 中的对象超出 {} 个的上限</translation>
    </message>
    <message>
        <source>an operation without its operand</source>
        <translation>缺少操作数的操作</translation>
    </message>
    <message>
        <source>an operation without its mark</source>
        <translation>缺少标记的操作</translation>
    </message>
    <message>
        <source>a key without a value</source>
        <translation>没有值的键</translation>
    </message>
    <message>
        <source>expected pickle protocol 2 to 5, found {}</source>
        <translation>pickle 协议应为 2 至 5，实为 {}</translation>
    </message>
    <message>
        <source>a reference to nothing</source>
        <translation>无效的引用</translation>
    </message>
    <message>
        <source>its header is damaged: expected &apos;{}&apos; as a list of whole numbers</source>
        <translation>文件头已损坏：“{}”应为整数列表</translation>
    </message>
    <message>
        <source>its header is damaged: it has no &apos;dtype&apos;</source>
        <translation>文件头已损坏：缺少“dtype”</translation>
    </message>
    <message>
        <source>its header is damaged: &apos;data_offsets&apos; is no begin and end</source>
        <translation>文件头已损坏：“data_offsets”不是起止位置</translation>
    </message>
    <message>
        <source>{} {} takes {} bytes, but its offsets give it {}</source>
        <translation>{} {} 需要 {} 字节，但其偏移只给出 {} 字节</translation>
    </message>
    <message>
        <source>its offsets overlap those of {}</source>
        <translation>其偏移与 {} 重叠</translation>
    </message>
    <message>
        <source>its header is damaged: it names a tensor twice</source>
        <translation>文件头已损坏：有张量重名</translation>
    </message>
    <message>
        <source>safetensors cannot hold a tensor called {}; write .npz or .h5</source>
        <translation>safetensors 无法保存名为 {} 的张量；请写成 .npz 或 .h5</translation>
    </message>
    <message>
        <source>safetensors has no name for {}, so other programs will see {}</source>
        <translation>safetensors 没有 {} 类型，因此其他程序看到的将是 {}</translation>
    </message>
    <message>
        <source>its header would take {} bytes, past the limit of {}; write .h5</source>
        <translation>文件头将占 {} 字节，超出上限 {}；请写成 .h5</translation>
    </message>
    <message>
        <source>its header of {} bytes is past the limit of {}</source>
        <translation>文件头有 {} 字节，超出上限 {}</translation>
    </message>
    <message>
        <source>it holds more tensors than the limit of {}</source>
        <translation>张量数超出 {} 个的上限</translation>
    </message>
    <message>
        <source>it nests deeper than the limit of {}</source>
        <translation>嵌套超出 {} 层的上限</translation>
    </message>
    <message>
        <source>line {} has {} and line {} has {}, so one of the marks may group thousands; save it with one decimal mark and no grouping</source>
        <translation>第 {} 行有 {}，第 {} 行有 {}，其中一种符号可能是千位分隔符；请只用一种小数点、不加千位分隔符重新保存</translation>
    </message>
    <message>
        <source>line {}: the comma of {} may be a decimal mark or may group thousands</source>
        <translation>第 {} 行：{} 中的逗号可能是小数点，也可能是千位分隔符</translation>
    </message>
    <message>
        <source>{}; save it with decimal points and no grouping</source>
        <translation>{}；请用小数点、不加千位分隔符重新保存</translation>
    </message>
    <message>
        <source>{}; it is read as a decimal mark</source>
        <translation>{}；现按小数点读取</translation>
    </message>
    <message>
        <source>line {}: the comma of {} is read as a decimal mark</source>
        <translation>第 {} 行：{} 中的逗号按小数点读取</translation>
    </message>
    <message>
        <source>if the commas are decimal marks, end the first row with &apos;;&apos;</source>
        <translation>如果逗号是小数点，请在第一行末尾加上“;”</translation>
    </message>
    <message>
        <source>line {}: {} looks like the end of a number; {}</source>
        <translation>第 {} 行：{} 像是某个数的后半部分；{}</translation>
    </message>
    <message>
        <source>it is read as two columns; {}</source>
        <translation>现按两列读取；{}</translation>
    </message>
    <message>
        <source>its first row only counts the columns, and is read as values; if it is a header, put &apos;#&apos; before it</source>
        <translation>第一行只是列的序号，现按数值读取；如果它是表头，请在前面加上“#”</translation>
    </message>
    <message>
        <source>line {}: {} is rounded to float64</source>
        <translation>第 {} 行：{} 被舍入为 float64</translation>
    </message>
    <message>
        <source>rows without a number are skipped, first line {}: {}</source>
        <translation>已跳过不含数字的行，最早的是第 {} 行：{}</translation>
    </message>
    <message>
        <source>expected a row of only numbers, found none: {}</source>
        <translation>没有找到全是数字的行：{}</translation>
    </message>
    <message>
        <source>expected a row of only numbers, found none</source>
        <translation>没有找到全是数字的行</translation>
    </message>
    <message>
        <source>{}; if that line is a title, put &apos;#&apos; before it</source>
        <translation>{}；如果该行是标题，请在前面加上“#”</translation>
    </message>
    <message>
        <source>line {}: its numbers are not separated as the table&apos;s are</source>
        <translation>第 {} 行：数字的分隔方式与表格其余部分不同</translation>
    </message>
    <message>
        <source>an empty cell; write nan for a missing value</source>
        <translation>空单元格；缺失值请写成 nan</translation>
    </message>
    <message>
        <source>; digits may not be grouped, and decimal commas need tabs or &apos;;&apos; between cells</source>
        <translation>；数字不能带千位分隔符，用逗号作小数点时单元格之间须用制表符或“;”分隔</translation>
    </message>
    <message>
        <source>line {}: expected a number in column {}, found {}{}</source>
        <translation>第 {} 行：第 {} 列应为数字，实为 {}{}</translation>
    </message>
    <message>
        <source>line {} starts with an empty cell and line {} does not; write nan for a missing value, or put &apos;#&apos; before a header</source>
        <translation>第 {} 行以空单元格开头，而第 {} 行不是；缺失值请写成 nan，表头前请加上“#”</translation>
    </message>
    <message>
        <source>number</source>
        <translation>个数</translation>
    </message>
    <message>
        <source>line {}: expected {} as in line {}, found {}</source>
        <translation>第 {0} 行：应与第 {2} 行一样有 {1}，实有 {3} 个</translation>
    </message>
    <message>
        <source>a text table cannot hold {}; write .npy or .h5</source>
        <translation>文本表格无法保存 {}；请写成 .npy 或 .h5</translation>
    </message>
    <message>
        <source>a text table cannot hold the empty shape {}; write .npy or .h5</source>
        <translation>文本表格无法保存空形状 {}；请写成 .npy 或 .h5</translation>
    </message>
    <message>
        <source>expected an npy file, but it does not start with \x93NUMPY</source>
        <translation>应为 npy 文件，但开头不是 \x93NUMPY</translation>
    </message>
    <message>
        <source>expected a zip archive, as npz and PyTorch files are, but it is none</source>
        <translation>npz 和 PyTorch 文件都应是 zip 压缩包，但此文件不是</translation>
    </message>
    <message>
        <source>expected an HDF5 file, but it has no HDF5 signature</source>
        <translation>应为 HDF5 文件，但没有 HDF5 签名</translation>
    </message>
    <message>
        <source>expected a safetensors file, but no JSON header follows its length</source>
        <translation>应为 safetensors 文件，但长度字段之后没有 JSON 文件头</translation>
    </message>
    <message>
        <source>expected a log with &apos;DumpTensor:&apos; lines, but it has none</source>
        <translation>应为含有“DumpTensor:”行的日志，但一行也没有</translation>
    </message>
    <message>
        <source>expected text in UTF-8, but it has zero bytes, as UTF-16 has</source>
        <translation>应为 UTF-8 文本，但其中有零字节，像是 UTF-16</translation>
    </message>
    <message>
        <source>{}; if it is raw bytes, name it .bin</source>
        <translation>{}；如果它是裸数据，请将扩展名改为 .bin</translation>
    </message>
    <message>
        <source>the file calls it &apos;{}&apos;</source>
        <translation>它在文件中名为“{}”</translation>
    </message>
    <message>
        <source>and {} more</source>
        <translation>另有 {} 个</translation>
    </message>
    <message>
        <source>raw</source>
        <translation>裸数据</translation>
    </message>
    <message>
        <source>text table</source>
        <translation>文本表格</translation>
    </message>
    <message>
        <source>ATB tensor</source>
        <translation>ATB 张量</translation>
    </message>
    <message>
        <source>operator dump</source>
        <translation>算子 dump</translation>
    </message>
    <message>
        <source>DumpTensor log</source>
        <translation>DumpTensor 日志</translation>
    </message>
    <message>
        <source>the file is empty</source>
        <translation>文件为空</translation>
    </message>
    <message>
        <source>expected tensors in this {} file, found none to read: {}</source>
        <translation>此 {} 文件中没有可读取的张量：{}</translation>
    </message>
    <message>
        <source>expected tensors in this {} file, found none</source>
        <translation>此 {} 文件中没有张量</translation>
    </message>
    <message>
        <source>its type {} is none that we read</source>
        <translation>不支持其数据类型 {}</translation>
    </message>
    <message>
        <source>it is a conjugated or negated view; save it after resolve_conj().resolve_neg()</source>
        <translation>它是共轭或取负的视图；请在 resolve_conj().resolve_neg() 之后再保存</translation>
    </message>
    <message>
        <source>, which is cut short</source>
        <translation>，文件已被截断</translation>
    </message>
    <message>
        <source>its storage {} is not in the file{}</source>
        <translation>其 storage {} 不在文件中{}</translation>
    </message>
    <message>
        <source>its shape and strides need a storage of {:.0f} bytes, found {}</source>
        <translation>其形状和步长需要 {:.0f} 字节的 storage，实有 {} 字节</translation>
    </message>
    <message>
        <source>storage</source>
        <translation>个 storage</translation>
    </message>
    <message>
        <source>expected the zip form of torch.save, found the older one; load it and save it with PyTorch 1.6 or later</source>
        <translation>应为 torch.save 的 zip 格式，实为旧格式；请用 PyTorch 1.6 或更高版本加载后重新保存</translation>
    </message>
    <message>
        <source>its pickle is damaged: it does not describe a tensor as PyTorch does</source>
        <translation>pickle 已损坏：描述张量的方式与 PyTorch 不同</translation>
    </message>
    <message>
        <source>its pickle is damaged: it has the negative size, stride or offset {}</source>
        <translation>pickle 已损坏：大小、步长或偏移为负数 {}</translation>
    </message>
    <message>
        <source>its pickle unfolds to more items than the limit of {}</source>
        <translation>pickle 展开后超出 {} 项的上限</translation>
    </message>
    <message>
        <source>its pickle is damaged: it has {} strides for {} axes</source>
        <translation>pickle 已损坏：{1} 个轴却有 {0} 个步长</translation>
    </message>
    <message>
        <source>, then {}</source>
        <translation>，随后报错 {}</translation>
    </message>
    <message>
        <source>its compressed data is damaged: expected {} bytes, found {}{}</source>
        <translation>压缩数据已损坏：应有 {} 字节，实有 {} 字节{}</translation>
    </message>
    <message>
        <source>the file is cut short: expected {} bytes from byte {} on, found {}</source>
        <translation>文件被截断：从第 {1} 字节起应有 {0} 字节，实有 {2} 字节</translation>
    </message>
    <message>
        <source>the archive promises {} bytes of it, but holds {}</source>
        <translation>压缩包声称它有 {} 字节，但实有 {} 字节</translation>
    </message>
    <message>
        <source>it is damaged: its bytes do not match the archive&apos;s checksum</source>
        <translation>数据已损坏：与压缩包的校验和不符</translation>
    </message>
    <message>
        <source>expected it stored or deflated, found zip method {}</source>
        <translation>应为不压缩或 deflate 压缩，实为 zip 压缩方法 {}</translation>
    </message>
    <message>
        <source>it is encrypted</source>
        <translation>数据已加密</translation>
    </message>
    <message>
        <source>the archive is cut short or damaged: it has no directory at its end</source>
        <translation>压缩包被截断或已损坏：末尾没有目录</translation>
    </message>
    <message>
        <source>the file is cut short inside it</source>
        <translation>文件在它的中间被截断</translation>
    </message>
    <message>
        <source>it has no bytes to guess from</source>
        <translation>没有可供推测的字节</translation>
    </message>
    <message>
        <source>{:.0f}% of the values tried match</source>
        <translation>抽样值中有 {:.0f}% 一致</translation>
    </message>
    <message>
        <source>neighbours are {:.0f}% alike</source>
        <translation>相邻元素的相似度为 {:.0f}%</translation>
    </message>
    <message>
        <source>no pattern between neighbours</source>
        <translation>相邻元素之间没有规律</translation>
    </message>
    <message>
        <source>, and the padding is zero</source>
        <translation>，且填充为零</translation>
    </message>
    <message>
        <source>, and the padding is not zero</source>
        <translation>，且填充不为零</translation>
    </message>
    <message>
        <source>for the shape {} </source>
        <translation>对于形状 {}，</translation>
    </message>
    <message>
        <source>the {} must be from {} to {}, not {}</source>
        <translation>{}必须在 {} 到 {} 之间，不能是 {}</translation>
    </message>
    <message>
        <source>kernel</source>
        <translation>卷积核</translation>
    </message>
    <message>
        <source>stride</source>
        <translation>步长</translation>
    </message>
    <message>
        <source>dilation</source>
        <translation>膨胀系数</translation>
    </message>
    <message>
        <source>padding</source>
        <translation>填充</translation>
    </message>
    <message>
        <source>expected VALID, SAME, SAME_UPPER or SAME_LOWER, found &apos;{}&apos;</source>
        <translation>应为 VALID、SAME、SAME_UPPER 或 SAME_LOWER，实为“{}”</translation>
    </message>
    <message>
        <source>expected ascend, torch or tensorflow, found &apos;{}&apos;</source>
        <translation>应为 ascend、torch 或 tensorflow，实为“{}”</translation>
    </message>
    <message>
        <source>img2col needs the spatial axes H and W, and {} has only {}</source>
        <translation>img2col 需要空间轴 H 和 W，而 {} 只有 {}</translation>
    </message>
    <message>
        <source>the kernel spans {} along {}, but the padded input has only {}</source>
        <translation>卷积核在 {1} 方向跨 {0}，但填充后的输入只有 {2}</translation>
    </message>
    <message>
        <source>C0 must be at least 1, not {}</source>
        <translation>C0 至少为 1，不能是 {}</translation>
    </message>
    <message>
        <source>{} cannot hold a matrix; use ND or a layout such as FRACTAL_NZ</source>
        <translation>{} 无法存放矩阵；请使用 ND 或 FRACTAL_NZ 等排布格式</translation>
    </message>
    <message>
        <source>the pad value {} does not fit {}</source>
        <translation>填充值 {} 无法用 {} 表示</translation>
    </message>
    <message>
        <source>&apos;{}&apos; goes out as &apos;{}&apos;</source>
        <translation>“{}”写出时改名为“{}”</translation>
    </message>
    <message>
        <source>an operator whose dump is not in this folder</source>
        <translation>某个算子（其 dump 文件不在此文件夹中）</translation>
    </message>
    <message>
        <source>, status {:#x}</source>
        <translation>，状态 {:#x}</translation>
    </message>
    <message>
        <source>{} overflowed in {} (stream {}, task {}{})</source>
        <translation>{} 在 {} 中发生溢出（stream {}，task {}{}）</translation>
    </message>
    <message>
        <source>its layout, {}, is none that we can read, so it opens as stored</source>
        <translation>不支持其排布格式 {}，因此按存储原样打开</translation>
    </message>
    <message>
        <source>its recorded shape {} does not fit, so it opens as stored</source>
        <translation>记录的形状 {} 与数据不符，因此按存储原样打开</translation>
    </message>
    <message>
        <source>its {} is none that we can read, so it opens as bytes</source>
        <translation>不支持其{}，因此按字节打开</translation>
    </message>
    <message>
        <source>cannot skip {} bytes of a file of {}</source>
        <translation>文件只有 {1} 字节，无法跳过 {0} 字节</translation>
    </message>
    <message>
        <source>the last axis of {} with {}-bit cells does not divide into {}</source>
        <translation>{} 的最后一个轴（每单元 {} 位）无法划分为整数个 {}</translation>
    </message>
    <message>
        <source>{} {} takes {} bytes, but the file gives it {}</source>
        <translation>{} {} 需要 {} 字节，但文件只给出 {} 字节</translation>
    </message>
    <message>
        <source>its storage shape {} is read as {}</source>
        <translation>存储形状 {} 按 {} 读取</translation>
    </message>
    <message>
        <source>its recorded axis order {} does not fit, so it is read as {}</source>
        <translation>记录的轴顺序 {} 与数据不符，因此按 {} 读取</translation>
    </message>
    <message>
        <source>the shape {} does not fit as {}, so its axes are read as {}</source>
        <translation>形状 {} 不能按 {} 解释，因此其轴按 {} 读取</translation>
    </message>
    <message>
        <source>its {} bytes are no whole number of {} values of {} bytes</source>
        <translation>共 {} 字节，不是整数个 {} 值（每个 {} 字节）</translation>
    </message>
    <message>
        <source>its shape {} has {} axes, which do not make {}</source>
        <translation>形状 {} 有 {} 个轴，无法构成 {}</translation>
    </message>
    <message>
        <source>the storage shape {} ({} bytes)</source>
        <translation>存储形状 {}（{} 字节）</translation>
    </message>
    <message>
        <source>{} bytes</source>
        <translation>{} 字节</translation>
    </message>
    <message>
        <source>its values do not fit {}: {}</source>
        <translation>数值无法用 {} 表示：{}</translation>
    </message>
    <message>
        <source>unknown axis order &apos;{}&apos;; the orders are {}</source>
        <translation>未知的轴顺序“{}”；可用的顺序有 {}</translation>
    </message>
    <message>
        <source>{} names {} axes, but the shape has {}</source>
        <translation>{} 有 {} 个轴，但形状有 {} 个</translation>
    </message>
    <message>
        <source>{} of {}</source>
        <translation>{1} 中的 {0}</translation>
    </message>
    <message>
        <source>{} groups do not divide N = {}</source>
        <translation>N = {1} 无法均分为 {0} 组</translation>
    </message>
    <message>
        <source>a matrix has no groups, but {} were asked for</source>
        <translation>矩阵没有分组，却指定了 {} 组</translation>
    </message>
    <message>
        <source>FRACTAL_Z_C04 holds at most 4 channels, but C is {}</source>
        <translation>FRACTAL_Z_C04 最多存放 4 个通道，但 C 为 {}</translation>
    </message>
    <message>
        <source>{} must be from 1 to {}, not {}</source>
        <translation>{} 必须在 1 到 {} 之间，不能是 {}</translation>
    </message>
    <message>
        <source>{} is no number of groups</source>
        <translation>{} 不是有效的分组数</translation>
    </message>
    <message>
        <source>{} always has C0 {}, not {}</source>
        <translation>{} 的 C0 固定为 {}，不能是 {}</translation>
    </message>
    <message>
        <source>{} has no D axis, but D is {}; a volume needs a layout such as NDC1HWC0 or FRACTAL_Z_3D</source>
        <translation>{} 没有 D 轴，但 D 为 {}；三维数据需要 NDC1HWC0 或 FRACTAL_Z_3D 等排布格式</translation>
    </message>
    <message>
        <source>{} groups</source>
        <translation>{} 组</translation>
    </message>
    <message>
        <source>the index {} is outside the shape {}</source>
        <translation>索引 {} 在形状 {} 之外</translation>
    </message>
    <message>
        <source>cell</source>
        <translation>个单元</translation>
    </message>
    <message>
        <source>the offset {} is outside the {} ({} bytes) of the storage shape {}</source>
        <translation>偏移 {0} 超出存储形状 {3} 的 {1}（{2} 字节）</translation>
    </message>
    <message>
        <source>{} overflowed, {} flushed to zero, {} NaN</source>
        <translation>{}溢出，{} 个下溢为零，{} 个为 NaN</translation>
    </message>
    <message>
        <source>in the cast to {}, {}</source>
        <translation>转换为 {} 时，{}</translation>
    </message>
    <message>
        <source>unknown type &apos;{}&apos;; the types are {}</source>
        <translation>未知的数据类型“{}”；可用的类型有 {}</translation>
    </message>
    <message>
        <source>no unsigned integer is wide enough for the bits of {}</source>
        <translation>没有足够宽的无符号整数来存放 {} 的各个位</translation>
    </message>
    <message>
        <source>expected real numbers, found {}</source>
        <translation>应为实数，实为 {}</translation>
    </message>
    <message>
        <source>expected {} to have {} axes, found {}</source>
        <translation>{} 应有 {} 个轴，实为 {}</translation>
    </message>
    <message>
        <source>expected shapes that broadcast, found {} and {}</source>
        <translation>形状应可广播，实为 {} 和 {}</translation>
    </message>
    <message>
        <source>expected {} to be a list of whole numbers, found {} {}</source>
        <translation>{} 应为整数列表，实为 {} {}</translation>
    </message>
    <message>
        <source>expected sizes or places in {}, found {}</source>
        <translation>{} 中应为大小或位置，实为 {}</translation>
    </message>
    <message>
        <source>expected {} to be one value, found {}</source>
        <translation>{} 应为单个值，实为 {}</translation>
    </message>
    <message>
        <source>{}: expected an axis from {} to {}, found {}</source>
        <translation>{}: 轴应在 {} 到 {} 之间，实为 {}</translation>
    </message>
    <message>
        <source>expected {} to be {}, found {}</source>
        <translation>{} 应为 {}，实为 {}</translation>
    </message>
    <message>
        <source>expected whole numbers with commas between them, found {}</source>
        <translation>应为用逗号分隔的整数，实为 {}</translation>
    </message>
    <message>
        <source>expected true or false, found {}</source>
        <translation>应为 true 或 false，实为 {}</translation>
    </message>
    <message>
        <source>expected {}, found {}</source>
        <translation>应为 {}，实为 {}</translation>
    </message>
    <message>
        <source>expected {}, as {}</source>
        <translation>应有 {}，形如 {}</translation>
    </message>
    <message>
        <source>expected at least {}</source>
        <translation>至少应为 {}</translation>
    </message>
    <message>
        <source> (default)</source>
        <translation>（默认）</translation>
    </message>
    <message>
        <source>expected floats or integers of up to 16 bits, whose sums stay exact, found {}</source>
        <translation>应为浮点数，或累加后仍精确的不超过 16 位的整数，实为 {}</translation>
    </message>
    <message>
        <source>x has {} channels, which does not fit {} filters of {} channels each</source>
        <translation>x 有 {} 个通道，与 {} 个各有 {} 个通道的卷积核不符</translation>
    </message>
    <message>
        <source>it is for hifloat8, and y is {}</source>
        <translation>它只用于 hifloat8，而 y 是 {}</translation>
    </message>
    <message>
        <source>results are clamped to ±65504, as in the golden script</source>
        <translation>像标杆脚本那样把结果限制在 ±65504 以内</translation>
    </message>
    <message>
        <source>the bias is added after scaling, as in the README and the float-scale aclnn form, and not before</source>
        <translation>像 README 和 scale 为浮点数的 aclnn 接口那样，在缩放之后而不是之前加 bias</translation>
    </message>
    <message>
        <source>the bias is added after scaling, and results are clamped to ±65504</source>
        <translation>在缩放之后加 bias，并把结果限制在 ±65504 以内</translation>
    </message>
    <message>
        <source>expected dims to be a shape, found {} numbers from {}</source>
        <translation>dims 应为形状，实为最小值为 {1} 的 {0} 个数</translation>
    </message>
    <message>
        <source>expected x to be a matrix, or to have axes of one size, found {}</source>
        <translation>x 应为矩阵，或各轴大小相同，实为 {}</translation>
    </message>
    <message>
        <source>fill_value is rounded to float32 first</source>
        <translation>先把 fill_value 舍入为 float32</translation>
    </message>
    <message>
        <source>expected indices to be integers, found {}</source>
        <translation>indices 应为整数，实为 {}</translation>
    </message>
    <message>
        <source>expected depth to be a size, found {}</source>
        <translation>depth 应为大小，实为 {}</translation>
    </message>
    <message>
        <source>expected {} to rise from 0 to {}, found {} and then {}</source>
        <translation>{}应从 0 递增到 {}，实为 {} 之后是 {}</translation>
    </message>
    <message>
        <source>expected {} to have at least two borders, found {}</source>
        <translation>{}至少应有两个边界，实为 {}</translation>
    </message>
    <message>
        <source>the row sequence</source>
        <translation>行序列</translation>
    </message>
    <message>
        <source>the column sequence</source>
        <translation>列序列</translation>
    </message>
    <message>
        <source>the shape of x</source>
        <translation>x 的形状</translation>
    </message>
    <message>
        <source>expected the shape of x to be four sizes, found {}</source>
        <translation>x 的形状应为四个大小，实为 {}</translation>
    </message>
    <message>
        <source>dy as NCDHW</source>
        <translation>按 NCDHW 排列的 dy</translation>
    </message>
    <message>
        <source>expected random_samples from 0 to below 1, found {}</source>
        <translation>random_samples 应不小于 0 且小于 1，实为 {}</translation>
    </message>
    <message>
        <source>{} windows of {} do not fit {} = {}</source>
        <translation>{} 个大小为 {} 的窗口放不进 {} = {}</translation>
    </message>
    <message>
        <source>argmax as NCDHW</source>
        <translation>按 NCDHW 排列的 argmax</translation>
    </message>
    <message>
        <source>expected argmax from 0 to {}, found {}</source>
        <translation>argmax 应在 0 到 {} 之间，实为 {}</translation>
    </message>
    <message>
        <source>the shape of x, dy, row sequence, column sequence</source>
        <translation>x 的形状、dy、行序列、列序列</translation>
    </message>
    <message>
        <source>expected {} to be a matrix or a batch of them, found {}</source>
        <translation>{} 应为矩阵或一批矩阵，实为 {}</translation>
    </message>
    <message>
        <source>expected x1 to have as many columns as x2 has rows, found {} and {} with {}</source>
        <translation>x1 的列数应等于 x2 的行数，实为 {} 和 {}（{}）</translation>
    </message>
    <message>
        <source>input {}</source>
        <translation>输入 {}</translation>
    </message>
    <message>
        <source>expected input {} to be {}, found {}</source>
        <translation>输入 {} 应为 {}，实为 {}</translation>
    </message>
    <message>
        <source>expected paddings to be {} numbers that are not negative, two for each axis of {}</source>
        <translation>paddings 应为 {} 个非负数，{} 的每个轴两个</translation>
    </message>
    <message>
        <source>expected 1,h,w,1</source>
        <translation>应为 1,h,w,1</translation>
    </message>
    <message>
        <source>any number</source>
        <translation>任意个</translation>
    </message>
    <message>
        <source>recomputing it takes {} values at once, and the limit is {}</source>
        <translation>重新计算需要同时处理 {} 个值，而上限为 {}</translation>
    </message>
    <message>
        <source>expected a number above 0</source>
        <translation>应为大于 0 的数</translation>
    </message>
    <message>
        <source>expected coordinates in rois, found {}</source>
        <translation>rois 中应为坐标，实为 {}</translation>
    </message>
    <message>
        <source>expected region {} of rois to name one of {} images, found {}</source>
        <translation>rois 的区域 {} 应指向 {} 张图像之一，实为 {}</translation>
    </message>
    <message>
        <source>expected rois to be batch×5×regions, found {}</source>
        <translation>rois 应为 批×5×区域数，实为 {}</translation>
    </message>
    <message>
        <source>corners are rounded before scaling and the far one is inclusive, as in R-FCN</source>
        <translation>像 R-FCN 那样先对角点取整再缩放，且包含远端角点</translation>
    </message>
    <message>
        <source>expected x to have output_dim × group_size² = {} channels, found {}</source>
        <translation>x 应有 output_dim × group_size² = {} 个通道，实为 {}</translation>
    </message>
    <message>
        <source>expected 1 for {}, since the numbers are in the order {}</source>
        <translation>{} 对应的值应为 1，因为这些数按 {} 的顺序排列</translation>
    </message>
    <message>
        <source>expected x to have elements, found {}</source>
        <translation>x 不应为空，实为 {}</translation>
    </message>
    <message>
        <source>The float status is set: an overflow has happened since it was last cleared.</source>
        <translation>浮点状态已置位：自上次清除以来发生过溢出。</translation>
    </message>
    <message>
        <source>expected a compiled graph with graph[].op[]: {}</source>
        <translation>应为含有 graph[].op[] 的编译图：{}</translation>
    </message>
    <message>
        <source>it is only in the actual run</source>
        <translation>只出现在实际数据中</translation>
    </message>
    <message>
        <source>it is only in the expected run</source>
        <translation>只出现在标杆数据中</translation>
    </message>
    <message>
        <source>no pair is left to compare: {}</source>
        <translation>没有可比对的张量对：{}</translation>
    </message>
    <message>
        <source>no tensors</source>
        <translation>没有张量</translation>
    </message>
    <message>
        <source>names such as &apos;{}&apos;</source>
        <translation>的名称形如“{}”</translation>
    </message>
    <message>
        <source>cannot make a picture: {}</source>
        <translation>无法生成图片：{}</translation>
    </message>
    <message>
        <source>All channels side by side, row by row.</source>
        <translation>所有通道逐行并排显示。</translation>
    </message>
    <message>
        <source>Rows: {}. Columns: {}.</source>
        <translation>行：{}。列：{}。</translation>
    </message>
    <message>
        <source>Actual</source>
        <translation>实际</translation>
    </message>
    <message>
        <source>Expected</source>
        <translation>标杆</translation>
    </message>
    <message>
        <source>Actual − expected</source>
        <translation>实际 − 标杆</translation>
    </message>
    <message>
        <source>The worst element is {}: actual {}, expected {}.</source>
        <translation>误差最大的元素是 {}：实际值 {}，标杆值 {}。</translation>
    </message>
    <message>
        <source>in execution order</source>
        <translation>按执行顺序</translation>
    </message>
    <message>
        <source>what each operator&apos;s inputs give</source>
        <translation>由各算子的输入算出的结果</translation>
    </message>
    <message>
        <source>{} against {}</source>
        <translation>{} 对比 {}</translation>
    </message>
    <message>
        <source>PASS</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>FAIL</source>
        <translation>未通过</translation>
    </message>
    <message>
        <source>pairs</source>
        <translation>张量对</translation>
    </message>
    <message>
        <source>to see it</source>
        <translation>查看命令</translation>
    </message>
    <message>
        <source>Warnings</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>lang=&quot;en&quot;</source>
        <translation>lang=&quot;zh-CN&quot;</translation>
    </message>
    <message>
        <source>overflow record</source>
        <translation>条溢出记录</translation>
    </message>
    <message>
        <source>one tensor, as its name says</source>
        <translation>文件名所示的一个张量</translation>
    </message>
    <message>
        <source>the tensors that it had when it was listed</source>
        <translation>列出时所含的那些张量</translation>
    </message>
    <message>
        <source>tensor</source>
        <translation>个张量</translation>
    </message>
    <message>
        <source>{} in {}</source>
        <translation>{}（位于 {}）</translation>
    </message>
    <message>
        <source>pending</source>
        <translation>待比对</translation>
    </message>
    <message>
        <source>pass</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>fail</source>
        <translation>未通过</translation>
    </message>
    <message>
        <source>shape_mismatch</source>
        <translation>形状不符</translation>
    </message>
    <message>
        <source>unmatched</source>
        <translation>未配对</translation>
    </message>
    <message>
        <source>unreadable</source>
        <translation>无法读取</translation>
    </message>
    <message>
        <source>unchecked</source>
        <translation>未校验</translation>
    </message>
    <message>
        <source>{} pass, {} fail</source>
        <translation>{} 个通过，{} 个未通过</translation>
    </message>
    <message>
        <source>, {} without a partner</source>
        <translation>，{} 个未配对</translation>
    </message>
    <message>
        <source>, {} unchecked</source>
        <translation>，{} 个未校验</translation>
    </message>
    <message>
        <source>, {} unreadable</source>
        <translation>，{} 个无法读取</translation>
    </message>
    <message>
        <source>Nothing could be checked</source>
        <translation>没有可校验的算子</translation>
    </message>
    <message>
        <source>No operator fails, but not all dumps could be read</source>
        <translation>没有算子出错，但部分 dump 文件无法读取</translation>
    </message>
    <message>
        <source>No operator fails, but {} of {} could not be checked</source>
        <translation>没有算子出错，但 {1} 个中有 {0} 个无法校验</translation>
    </message>
    <message>
        <source>The operator matches its reference</source>
        <translation>算子与参考实现一致</translation>
    </message>
    <message>
        <source>All {} operators match their references</source>
        <translation>全部 {} 个算子与参考实现一致</translation>
    </message>
    <message>
        <source>No pair fails, but not all could be read</source>
        <translation>没有张量对出错，但部分无法读取</translation>
    </message>
    <message>
        <source>No pair fails, but not all tensors have a partner</source>
        <translation>没有张量对出错，但部分张量未配对</translation>
    </message>
    <message>
        <source>The pair matches</source>
        <translation>这对张量一致</translation>
    </message>
    <message>
        <source>All {} pairs match</source>
        <translation>全部 {} 对张量一致</translation>
    </message>
    <message>
        <source>the shapes do not line up: {}</source>
        <translation>形状对不上：{}</translation>
    </message>
    <message>
        <source>{} (from {})</source>
        <translation>{}（来自 {}）</translation>
    </message>
    <message>
        <source>all good, so the fault is this operator&apos;s own: {}</source>
        <translation>全部正常，因此问题出在此算子自身：{}</translation>
    </message>
    <message>
        <source>not checked, as no golden has {}: {}</source>
        <translation>没有对应的标杆，未比对：{1}</translation>
    </message>
    <message>
        <source>good: {}; {}</source>
        <translation>正常：{}；{}</translation>
    </message>
    <message>
        <source>finding</source>
        <translation>诊断</translation>
    </message>
    <message>
        <source>inputs</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>note</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>a complex filter cannot be shown</source>
        <translation>无法显示复数卷积核</translation>
    </message>
    <message>
        <source>the filter has {} channels, and the input {}</source>
        <translation>卷积核有 {} 个通道，而输入有 {} 个</translation>
    </message>
    <message>
        <source>the filter {} does not fit the kernel or the padded input</source>
        <translation>卷积核 {} 与窗口大小或填充后的输入不符</translation>
    </message>
    <message>
        <source>the product of a complex input cannot be shown</source>
        <translation>无法显示复数输入的乘积</translation>
    </message>
    <message>
        <source>the region has {} cells, and at most {} can be copied as text; export the tensor instead</source>
        <translation>区域有 {} 个单元，而最多只能把 {} 个复制为文本；请改为导出张量</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is nothing to find; type a value, a range such as 1..2 or &gt;3, nan or inf</source>
        <translation>无法查找“{}”；请输入一个值、1..2 或 &gt;3 这样的范围、nan 或 inf</translation>
    </message>
    <message>
        <source>that takes {} cells, and a lesson shows at most {}</source>
        <translation>需要 {} 个单元，而课程中最多显示 {} 个</translation>
    </message>
    <message>
        <source>no tensor is selected; open a file, or choose a built-in input</source>
        <translation>未选择张量；请打开文件，或选择内置输入</translation>
    </message>
    <message>
        <source>{}: the tensor is empty</source>
        <translation>{}: 张量为空</translation>
    </message>
    <message>
        <source>it records no overflow</source>
        <translation>没有记录到溢出</translation>
    </message>
    <message>
        <source>this tensor is unpacked when it is read, so its values have no place in the file</source>
        <translation>此张量在读取时才解压，因此其数值在文件中没有对应的位置</translation>
    </message>
    <message>
        <source>byte {} is outside the tensor, which runs from {} to {}</source>
        <translation>字节 {} 不在张量内，张量的范围是 {} 到 {}</translation>
    </message>
    <message>
        <source>earlier output</source>
        <translation>个更早的输出</translation>
    </message>
    <message>
        <source> and </source>
        <translation> 和 </translation>
    </message>
    <message>
        <source>{0}; {1}</source>
        <translation>{0}；{1}</translation>
    </message>
    <message>
        <source>its axis order is not recorded; of those that fit, {} matches best</source>
        <translation>未记录轴顺序；在可行的顺序中，{} 最为吻合</translation>
    </message>
    <message>
        <source>are these the operator&apos;s attributes? {}</source>
        <translation>这些是该算子的属性吗？{}</translation>
    </message>
    <message>
        <source>it matches only if {}</source>
        <translation>仅在以下情况下一致：{}</translation>
    </message>
    <message>
        <source>expected operator dumps in this folder, found none</source>
        <translation>此文件夹中没有算子 dump 文件</translation>
    </message>
    <message>
        <source>expected an operator&apos;s dump, named as in Conv2D.conv1.2.5.1700000000000002, since the name says the type</source>
        <translation>应为算子的 dump 文件，且命名形如 Conv2D.conv1.2.5.1700000000000002，因为算子类型取自文件名</translation>
    </message>
    <message>
        <source>expected an operator&apos;s dump with its inputs and outputs, found {} data</source>
        <translation>应为含输入和输出的算子 dump 文件，实为 {} 数据</translation>
    </message>
    <message>
        <source>{} is not registered for these types and layouts; the nearest signature is {}</source>
        <translation>{} 未注册这些数据类型和排布格式；最接近的原型是 {}</translation>
    </message>
    <message>
        <source>{}; {} could be {}</source>
        <translation>{}；{}可能是 {}</translation>
    </message>
    <message>
        <source>say which with {}</source>
        <translation>请用{}指明</translation>
    </message>
    <message>
        <source>FRACTAL_Z needs named axes or a matrix, and ND {} is neither</source>
        <translation>FRACTAL_Z 需要有名称的轴或矩阵，而 ND {} 两者都不是</translation>
    </message>
    <message>
        <source>say their order with {}, such as {}</source>
        <translation>请用{}指定其顺序，例如 {}</translation>
    </message>
    <message>
        <source>cannot make the folder: {}</source>
        <translation>无法创建文件夹：{}</translation>
    </message>
    <message>
        <source>cannot open it: {}</source>
        <translation>无法打开：{}</translation>
    </message>
    <message>
        <source>expected a file, found {}</source>
        <translation>应为文件，实为{}</translation>
    </message>
    <message>
        <source>cannot read it: {}</source>
        <translation>无法读取：{}</translation>
    </message>
    <message>
        <source>it shrank while it was read: expected {} bytes, found {}</source>
        <translation>文件在读取过程中变短：应有 {} 字节，实有 {} 字节</translation>
    </message>
    <message>
        <source>cannot write it: it is not a regular file</source>
        <translation>无法写入：它不是普通文件</translation>
    </message>
    <message>
        <source>cannot write into its folder: {}</source>
        <translation>无法写入其所在的文件夹：{}</translation>
    </message>
    <message>
        <source>cannot write it: it is a folder</source>
        <translation>无法写入：它是文件夹</translation>
    </message>
    <message>
        <source>cannot write into it: {}</source>
        <translation>无法写入此文件夹：{}</translation>
    </message>
    <message>
        <source>cannot make this folder: {}</source>
        <translation>无法创建此文件夹：{}</translation>
    </message>
    <message>
        <source>its {} bytes are past the limit of {}</source>
        <translation>共 {} 字节，超出上限 {}</translation>
    </message>
    <message>
        <source>files keep their numbers as names</source>
        <translation>文件仍以编号为名</translation>
    </message>
    <message>
        <source>npy has no 4-bit type such as {}</source>
        <translation>npy 没有 {} 这样的 4 位类型</translation>
    </message>
    <message>
        <source>add {}, or write .h5 or .bin</source>
        <translation>请使用{}，或写成 .h5 或 .bin</translation>
    </message>
    <message>
        <source>its type is 2 opaque bytes, read as bfloat16</source>
        <translation>数据类型为 2 个不透明字节，按 bfloat16 读取</translation>
    </message>
    <message>
        <source>{} names another</source>
        <translation>可用{}另行指定</translation>
    </message>
    <message>
        <source>a table has two axes, so it has {} of {}</source>
        <translation>表格只有两个轴，因此写为 {}、每行 {} 个值</translation>
    </message>
    <message>
        <source>{} {} reads it back</source>
        <translation>读回时请将{}设为 {}</translation>
    </message>
    <message>
        <source>{}; name a tensor that is left: {}</source>
        <translation>{}；请从剩余的张量中指定一个：{}</translation>
    </message>
    <message>
        <source>it holds {} tensors, so name one as PATH::NAME: {}</source>
        <translation>其中有 {} 个张量，请以 路径::名称 的形式指定一个：{}</translation>
    </message>
    <message>
        <source>it has no tensor &apos;{}&apos;, only {}{}</source>
        <translation>没有张量“{}”，只有 {}{}</translation>
    </message>
    <message>
        <source>expected a name that ends in one of {}, which chooses the format, or in / for a folder</source>
        <translation>名称应以 {} 之一结尾，以此决定文件格式；文件夹则以 / 结尾</translation>
    </message>
    <message>
        <source>no type and layout that we try {}takes its {} bytes</source>
        <translation>{}所尝试的数据类型和排布格式都与它的 {} 字节不符</translation>
    </message>
    <message>
        <source>if it has a header, give {}</source>
        <translation>如果有文件头，请设置{}</translation>
    </message>
    <message>
        <source>img2col needs spatial axes, and those of ND {} have no names</source>
        <translation>img2col 需要空间轴，而 ND {} 的轴没有名称</translation>
    </message>
    <message>
        <source>the output is also the input, which is never changed; choose another name</source>
        <translation>输出同时也是输入，而输入绝不会被改动；请另选名称</translation>
    </message>
    <message>
        <source>a file&apos;s own name chooses its format; end the name in / for a folder</source>
        <translation>文件格式由文件名决定；若要写入文件夹，名称请以 / 结尾</translation>
    </message>
    <message>
        <source>{} writes the rest</source>
        <translation>用 {} 可写出其余部分</translation>
    </message>
    <message>
        <source>it is left out</source>
        <translation>已将其略过</translation>
    </message>
    <message>
        <source>it goes out in its own axis order</source>
        <translation>按其自身的轴顺序写出</translation>
    </message>
    <message>
        <source>none of its tensors can be read</source>
        <translation>其中的张量均无法读取</translation>
    </message>
    <message>
        <source>it holds one tensor, and {} is a folder; write .h5, .npz, .safetensors or a folder</source>
        <translation>只能存放一个张量，而 {} 是文件夹；请写成 .h5、.npz、.safetensors 或文件夹</translation>
    </message>
    <message>
        <source>expected tensor files in this folder, found none that can be read</source>
        <translation>此文件夹中没有可读取的张量文件</translation>
    </message>
    <message>
        <source>it holds more files than the limit of {}</source>
        <translation>文件数超出 {} 个的上限</translation>
    </message>
    <message>
        <source>cannot list it: {}</source>
        <translation>无法列出其内容：{}</translation>
    </message>
    <message>
        <source>its axis order is not recorded; {} is a guess, and {} would give other values</source>
        <translation>未记录轴顺序；{} 只是推测，按 {} 读取会得到不同的值</translation>
    </message>
    <message>
        <source>its {} bytes are raw, so their type is unknown</source>
        <translation>这是 {} 字节的裸数据，数据类型未知</translation>
    </message>
    <message>
        <source>say it with {}</source>
        <translation>请用{}指定</translation>
    </message>
    <message>
        <source>its type is 1 opaque byte</source>
        <translation>数据类型为 1 个不透明字节</translation>
    </message>
    <message>
        <source>say which 8-bit type with {}</source>
        <translation>请用{}指定是哪种 8 位类型</translation>
    </message>
    <message>
        <source>only raw files have bytes to skip, and this is {}</source>
        <translation>只有裸数据文件才能跳过字节，而这是 {}</translation>
    </message>
    <message>
        <source>leave {} out</source>
        <translation>请不要设置{}</translation>
    </message>
    <message>
        <source>the logical shape of {} cannot be told from {}</source>
        <translation>无法从 {1}推断 {0} 的逻辑形状</translation>
    </message>
    <message>
        <source>give it with {}</source>
        <translation>请用{}给出</translation>
    </message>
    <message>
        <source>it has no logical shape, so any padding counts as data in {}</source>
        <translation>没有逻辑形状，因此填充也算作 {} 中的数据</translation>
    </message>
    <message>
        <source>give the true one with {}</source>
        <translation>请用{}给出真实形状</translation>
    </message>
    <message>
        <source>check {}</source>
        <translation>请检查{}</translation>
    </message>
    <message>
        <source>it would fit with {} {}</source>
        <translation>将{}设为 {} 即可相符</translation>
    </message>
    <message>
        <source>{} {} as {} has the storage shape {} ({} bytes), but found {}</source>
        <translation>{} {} 按 {} 排布时存储形状为 {}（{} 字节），但实际为 {}</translation>
    </message>
    <message>
        <source>{} needs named axes, and those of ND {} have no names</source>
        <translation>{} 需要有名称的轴，而 ND {} 的轴没有名称</translation>
    </message>
    <message>
        <source>a cast from {} to {} would drop the imaginary parts</source>
        <translation>从 {} 转换为 {} 会丢掉虚部</translation>
    </message>
    <message>
        <source>read the halves with {} {}</source>
        <translation>可将{}设为 {} 来读取实部和虚部</translation>
    </message>
    <message>
        <source>the attribute {} is missing, since a dump holds none</source>
        <translation>缺少属性 {}，因为 dump 文件不含属性</translation>
    </message>
    <message>
        <source>give {} {}</source>
        <translation>请在{}中给出 {}</translation>
    </message>
    <message>
        <source>it maps {} to two names</source>
        <translation>{} 被映射到了两个名称</translation>
    </message>
    <message>
        <source>expected a name that ends in .csv or .html, which chooses the format</source>
        <translation>名称应以 .csv 或 .html 结尾，以此决定文件格式</translation>
    </message>
    <message>
        <source>it has {}, which `tilescope-cli info` decodes</source>
        <translation>其中有 {}，可用 `tilescope-cli info` 解析</translation>
    </message>
    <message>
        <source>pair them with {}</source>
        <translation>请用{}配对</translation>
    </message>
    <message>
        <source>only its statistics were dumped</source>
        <translation>只 dump 了它的统计量</translation>
    </message>
    <message>
        <source>there is no reference for a backward call</source>
        <translation>反向调用没有参考实现</translation>
    </message>
    <message>
        <source>its inputs or its outputs were not dumped</source>
        <translation>没有 dump 它的输入或输出</translation>
    </message>
    <message>
        <source>the reference does not know this use of {}</source>
        <translation>参考实现不支持 {} 的这种用法</translation>
    </message>
    <message>
        <source>the ranks give it tensors of different shapes</source>
        <translation>各 rank 传入的张量形状不同</translation>
    </message>
    <message>
        <source>not all ranks of its group were dumped</source>
        <translation>其通信组中有的 rank 没有 dump</translation>
    </message>
    <message>
        <source>the execution order is unknown</source>
        <translation>执行顺序未知</translation>
    </message>
    <message>
        <source>expected a condition of type bool, found {}</source>
        <translation>条件应为 bool 类型，实际为 {}</translation>
    </message>
    <message>
        <source>it drops values at random</source>
        <translation>它会随机丢弃数值</translation>
    </message>
    <message>
        <source>expected {} from 0 to {}, found {}</source>
        <translation>{} 应在 0 到 {} 之间，实际为 {}</translation>
    </message>
    <message>
        <source>expected a shape of {} elements, found {}</source>
        <translation>形状应有 {} 个元素，实际为 {}</translation>
    </message>
    <message>
        <source>expected rows of values, found {}</source>
        <translation>应为若干行数值，实际为 {}</translation>
    </message>
    <message>
        <source>expected at most {}</source>
        <translation>应不超过 {}</translation>
    </message>
    <message>
        <source>{}, backward</source>
        <translation>{}（反向）</translation>
    </message>
    <message>
        <source>shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>mask</source>
        <translation>掩码</translation>
    </message>
    <message>
        <source>The error of each call, in execution order</source>
        <translation>各调用的误差，按执行顺序</translation>
    </message>
    <message>
        <source>in execution order, by layer</source>
        <translation>按执行顺序，标出各层</translation>
    </message>
    <message>
        <source>to dump its tensors</source>
        <translation>dump 其张量的配置</translation>
    </message>
    <message>
        <source>Error by call</source>
        <translation>各调用的误差</translation>
    </message>
    <message>
        <source>All calls</source>
        <translation>全部调用</translation>
    </message>
    <message>
        <source>{} mismatches, max_abs {}, cosine {}</source>
        <translation>{} 处不一致，最大绝对误差 {}，余弦相似度 {}</translation>
    </message>
    <message>
        <source>{} calls from {} to {}</source>
        <translation>从 {1} 到 {2} 的 {0} 个调用</translation>
    </message>
    <message>
        <source>Only the golden has {}, in {}.</source>
        <translation>只有标杆中有 {}，位于 {}。</translation>
    </message>
    <message>
        <source>Only the actual run has {}, in {}.</source>
        <translation>只有实际运行中有 {}，位于 {}。</translation>
    </message>
    <message>
        <source>The actual run has {} in place of {}, in {}.</source>
        <translation>实际运行用 {} 代替了 {}，位于 {}。</translation>
    </message>
    <message>
        <source>No call is at fault</source>
        <translation>没有调用出错</translation>
    </message>
    <message>
        <source>{} pass</source>
        <translation>{} 个通过</translation>
    </message>
    <message>
        <source> ({} of them recomputed)</source>
        <translation>（其中 {} 个经过重算）</translation>
    </message>
    <message>
        <source>, 1 at fault</source>
        <translation>，1 个出错</translation>
    </message>
    <message>
        <source>, {} suspect</source>
        <translation>，{} 个可疑</translation>
    </message>
    <message>
        <source>, {} downstream</source>
        <translation>，{} 个位于下游</translation>
    </message>
    <message>
        <source>, {} covered</source>
        <translation>，{} 个由所在模块覆盖</translation>
    </message>
    <message>
        <source>It is {} off its reference.</source>
        <translation>它与参考值相差 {}。</translation>
    </message>
    <message>
        <source>The error jumps from {} to {}</source>
        <translation>误差从 {} 跃升到 {}</translation>
    </message>
    <message>
        <source>The error is {}</source>
        <translation>误差为 {}</translation>
    </message>
    <message>
        <source>, and is {} at the last output</source>
        <translation>，到最后一个输出时为 {}</translation>
    </message>
    <message>
        <source>The fault may be older, in {} without a partner</source>
        <translation>问题可能出现得更早，因为有 {}未配对</translation>
    </message>
    <message>
        <source>The fault may be older, in {} that could not be read</source>
        <translation>问题可能出现得更早，因为有 {}无法读取</translation>
    </message>
    <message>
        <source>It is the very first tensor, so the error may be older than the dump</source>
        <translation>这是第一个张量，因此误差可能在 dump 开始之前就已存在</translation>
    </message>
    <message>
        <source>, and {} more like it</source>
        <translation>，另有 {} 处同类问题</translation>
    </message>
    <message>
        <source>cause</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>source</source>
        <translation>源&#x3000;</translation>
    </message>
    <message>
        <source>effect</source>
        <translation>影响</translation>
    </message>
    <message>
        <source>suspect</source>
        <translation>可疑</translation>
    </message>
    <message>
        <source>covered</source>
        <translation>已覆盖</translation>
    </message>
    <message>
        <source>calls</source>
        <translation>调用</translation>
    </message>
    <message>
        <source>dumps</source>
        <translation>dump 文件</translation>
    </message>
    <message>
        <source>dump.json names this file, but it is missing</source>
        <translation>dump.json 列出了此文件，但它不存在</translation>
    </message>
    <message>
        <source>msprobe met an error here, which dump_error_info.log describes</source>
        <translation>msprobe 在此遇到错误，详见 dump_error_info.log</translation>
    </message>
    <message>
        <source>it has more calls than the limit of {}</source>
        <translation>调用数超出 {} 的上限</translation>
    </message>
    <message>
        <source>call</source>
        <translation>个调用</translation>
    </message>
    <message>
        <source>{} before that can be read</source>
        <translation>在此之前的 {}可以读取</translation>
    </message>
    <message>
        <source>some calls have lost the module around them</source>
        <translation>部分调用所在的模块未知</translation>
    </message>
    <message>
        <source>some calls have lost their source lines</source>
        <translation>部分调用的源码行未知</translation>
    </message>
    <message>
        <source>{} lies in a cycle of modules, or more than {} deep, so it is moved to the top</source>
        <translation>{} 所在的模块构成循环，或嵌套超过 {} 层，因此将它移到顶层</translation>
    </message>
    <message>
        <source>the line for {} and {} pairs nothing</source>
        <translation>{} 与 {} 这一行没有配对任何内容</translation>
    </message>
    <message>
        <source>weight</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>bias</source>
        <translation>偏置</translation>
    </message>
    <message>
        <source>gradient</source>
        <translation>梯度</translation>
    </message>
    <message>
        <source>input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>gradient of {}</source>
        <translation>{} 的梯度</translation>
    </message>
    <message>
        <source>has another shape: {}</source>
        <translation>形状不同：{}</translation>
    </message>
    <message>
        <source>is NaN or infinite on one side only</source>
        <translation>只在一侧为 NaN 或无穷</translation>
    </message>
    <message>
        <source>has a mask on one side only</source>
        <translation>只在一侧有掩码</translation>
    </message>
    <message>
        <source>position</source>
        <translation>个位置</translation>
    </message>
    <message>
        <source>has a mask with {} visible on one side only</source>
        <translation>的掩码有 {}只在一侧可见</translation>
    </message>
    <message>
        <source>differs from the golden&apos;s</source>
        <translation>与标杆不同</translation>
    </message>
    <message>
        <source>is too far from the golden&apos;s</source>
        <translation>与标杆相差过大</translation>
    </message>
    <message>
        <source>It has no {}, and the golden has one</source>
        <translation>它没有{}，而标杆有</translation>
    </message>
    <message>
        <source>It has a {}, and the golden has none</source>
        <translation>它有{}，而标杆没有</translation>
    </message>
    <message>
        <source>Its {} has another shape: {}</source>
        <translation>它的{}形状不同：{}</translation>
    </message>
    <message>
        <source>Its {} differs from the golden&apos;s</source>
        <translation>它的{}与标杆不同</translation>
    </message>
    <message>
        <source>Its argument {} is {}, and the golden&apos;s is {}</source>
        <translation>它的参数 {} 为 {}，而标杆为 {}</translation>
    </message>
    <message>
        <source>Its {} {}, so the fault lies before this call</source>
        <translation>它的{}{}，因此问题出在此调用之前</translation>
    </message>
    <message>
        <source>The fault is in its own code, between two calls: the {} of {} {}</source>
        <translation>问题出在它自身的代码中，位于两个调用之间：{1} 的{0}{2}</translation>
    </message>
    <message>
        <source>Its {} {}</source>
        <translation>它的{}{}</translation>
    </message>
    <message>
        <source>It computes with {}, and the golden with {}</source>
        <translation>它按 {} 计算，而标杆按 {} 计算</translation>
    </message>
    <message>
        <source>Its {} is not what its own inputs give</source>
        <translation>它的{}与由其自身输入算出的结果不符</translation>
    </message>
    <message>
        <source>Its output is right for its inputs but far from the golden&apos;s, so a weight that the golden lacks is likely wrong</source>
        <translation>它的输出与输入相符，却与标杆相差很大，因此标杆中未保存的某个权重很可能有误</translation>
    </message>
    <message>
        <source>Its output is right for its inputs, but {} cannot hold it</source>
        <translation>它的输出与输入相符，但超出了 {} 的表示范围</translation>
    </message>
    <message>
        <source>The golden has no such call, and its output is the first value that is off</source>
        <translation>标杆中没有此调用，而它的输出是第一个出现偏差的值</translation>
    </message>
    <message>
        <source>Its output is {} where the golden&apos;s is {}, so some tokens get other experts</source>
        <translation>它的输出为 {}，而标杆为 {}，因此部分 token 被分给了其他专家</translation>
    </message>
    <message>
        <source>Its output is {} where the golden&apos;s is {}, and the next call fails</source>
        <translation>它的输出为 {}，而标杆为 {}，且下一个调用不通过</translation>
    </message>
    <message>
        <source>Its output is a partial sum, and is used before an all-reduce has added the other ranks&apos; parts</source>
        <translation>它的输出是部分和，在 all-reduce 加上其他 rank 的部分之前就被使用了</translation>
    </message>
    <message>
        <source>Its {} is the first to hold NaN or infinity, and an input has some already</source>
        <translation>它的 {} 最先出现 NaN 或无穷，且某个输入中已经存在</translation>
    </message>
    <message>
        <source>Its {} is the first to hold NaN or infinity</source>
        <translation>它的 {} 最先出现 NaN 或无穷</translation>
    </message>
    <message>
        <source>one side has a mask of flags, and the other a mask to add</source>
        <translation>一侧是布尔掩码，另一侧是加性掩码</translation>
    </message>
    <message>
        <source>the optimiser has changed it, and the dump does not show by how much</source>
        <translation>优化器已更新过它，而 dump 无法显示更新了多少</translation>
    </message>
    <message>
        <source>msprobe has saved neither its values nor its statistics</source>
        <translation>msprobe 既没有保存它的数值，也没有保存统计量</translation>
    </message>
    <message>
        <source>its checksums differ, as any rounding makes them</source>
        <translation>校验和不同，而任何舍入都会导致不同</translation>
    </message>
    <message>
        <source>its output has more in it than the dumped ranks gave, so some ranks may be missing</source>
        <translation>它的输出多于已 dump 的各 rank 之和，因此可能缺少部分 rank</translation>
    </message>
    <message>
        <source>it differs from the usual definition, but only a golden could tell whether it should</source>
        <translation>它与通常的定义不同，但只有标杆才能判断这是否有意为之</translation>
    </message>
    <message>
        <source>the golden computes something other than the usual definition</source>
        <translation>标杆的计算与通常的定义不同</translation>
    </message>
    <message>
        <source>Some tokens got other experts in {}. Statistics cannot leave them out, so from there on only weights, arguments and NaN are compared</source>
        <translation>部分 token 在 {} 中被分给了其他专家。统计量无法排除它们，因此此后只比对权重、参数和 NaN</translation>
    </message>
    <message>
        <source>token</source>
        <translation>个 token</translation>
    </message>
    <message>
        <source>Rounding gave {} another expert, first in {}. From there on, such a token and those after it are only recomputed</source>
        <translation>舍入使 {} 被分给了其他专家，最早发生在 {}。此后，这些 token 及其后的 token 只做重算</translation>
    </message>
    <message>
        <source>aside</source>
        <translation>未比对</translation>
    </message>
    <message>
        <source>downstream</source>
        <translation>下游</translation>
    </message>
    <message>
        <source>culprit</source>
        <translation>出错</translation>
    </message>
    <message>
        <source>step {}, rank {}</source>
        <translation>第 {} 步，rank {}</translation>
    </message>
    <message>
        <source>step {}</source>
        <translation>第 {} 步</translation>
    </message>
    <message>
        <source>rank {}</source>
        <translation>rank {}</translation>
    </message>
    <message>
        <source>Only the actual run has {}</source>
        <translation>只有实际运行中有 {}</translation>
    </message>
    <message>
        <source>Only the expected run has {}</source>
        <translation>只有标杆运行中有 {}</translation>
    </message>
    <message>
        <source>{} lets the rest decide</source>
        <translation>用 {} 可只按其余部分判定</translation>
    </message>
    <message>
        <source>Step {} is compared with step {} of the golden</source>
        <translation>第 {} 步与标杆的第 {} 步比对</translation>
    </message>
    <message>
        <source>Decoding has picked another token than the golden&apos;s before {}, so the comparison ends there</source>
        <translation>解码在{}之前选出了与标杆不同的 token，因此比对到此为止</translation>
    </message>
    <message>
        <source>. </source>
        <translation>。</translation>
    </message>
    <message>
        <source>.</source>
        <translation>。</translation>
    </message>
    <message>
        <source>{}: {}.</source>
        <translation>{}：{}。</translation>
    </message>
    <message>
        <source>, </source>
        <translation>，</translation>
    </message>
    <message>
        <source>{} and {} have no tensor in common: the one has {}, and the other {}</source>
        <translation>{} 与 {} 没有同名的张量：前者{}，后者{}</translation>
    </message>
    <message>
        <source>output tensor</source>
        <translation>个输出张量</translation>
    </message>
    <message>
        <source>there is not enough memory for this</source>
        <translation>内存不足，无法完成</translation>
    </message>
    <message>
        <source>it is one slice of the operator, whose attributes are those of the whole</source>
        <translation>它只是算子的一个切片，而属性属于整个算子</translation>
    </message>
    <message>
        <source>it is raw, so it is read like the other side, as {} {} {}</source>
        <translation>它是原始数据，因此按另一侧的方式读取：{} {} {}</translation>
    </message>
    <message>
        <source>only its {} elements from {} on are compared, as the other side is a slice</source>
        <translation>另一侧是切片，因此只比较从 {1} 开始的 {0} 个元素</translation>
    </message>
    <message>
        <source>all expected values lie below {}, the smallest of {}, so a match says nothing</source>
        <translation>所有标杆值都小于 {}（{} 的最小值），因此匹配说明不了问题</translation>
    </message>
    <message>
        <source>cannot write it: it is read-only</source>
        <translation>无法写入：它是只读的</translation>
    </message>
    <message>
        <source>{} of {} {}</source>
        <translation>{1} {2} 的 {0}</translation>
    </message>
    <message>
        <source>Actual&apos;s axes lie in the order of expected&apos;s; reading them so {}.</source>
        <translation>实际数据的轴按标杆的顺序排列；这样读取后{}。</translation>
    </message>
    <message>
        <source>Actual&apos;s bytes lie as {}, not as {}; reading them so {}.</source>
        <translation>实际数据的字节按 {} 排布，而不是 {}；按前者读取后{}。</translation>
    </message>
    <message>
        <source>&apos;...&apos; stands for values that were not printed; print them all after torch.set_printoptions(profile=&apos;full&apos;) or np.set_printoptions(threshold=sys.maxsize)</source>
        <translation>&apos;...&apos; 代表没有打印出来的值；请先执行 torch.set_printoptions(profile=&apos;full&apos;) 或 np.set_printoptions(threshold=sys.maxsize) 再完整打印</translation>
    </message>
    <message>
        <source>its address is 0, so its values were not dumped</source>
        <translation>它的地址为 0，因此没有转储它的值</translation>
    </message>
    <message>
        <source>it is one of {} slices, and the file&apos;s name does not say which</source>
        <translation>它是 {} 个切片之一，但文件名没有说明是哪一个</translation>
    </message>
    <message>
        <source>it is one of {} slices, and the dump does not say where it lies</source>
        <translation>它是 {} 个切片之一，但转储没有说明它的位置</translation>
    </message>
    <message>
        <source>it holds no numbers</source>
        <translation>它不含数值</translation>
    </message>
    <message>
        <source>follow the link</source>
        <translation>跟随链接</translation>
    </message>
    <message>
        <source>its source {}</source>
        <translation>它的源 {}</translation>
    </message>
    <message>
        <source>its shape {} is smaller than the part that is taken from it</source>
        <translation>它的形状 {} 小于要从中取出的部分</translation>
    </message>
    <message>
        <source>its source {} is missing</source>
        <translation>它的源 {} 不存在</translation>
    </message>
    <message>
        <source>it is damaged or cut short: expected {} bytes from byte {} on, found {}</source>
        <translation>它已损坏或被截断：从字节 {1} 起应有 {0} 字节，实有 {2}</translation>
    </message>
    <message>
        <source>core {} ran out of room, so its last tensors are missing</source>
        <translation>核 {} 的空间已用完，因此缺少它最后的张量</translation>
    </message>
    <message>
        <source>it is damaged: its checksum does not match</source>
        <translation>它已损坏：校验和不符</translation>
    </message>
    <message>
        <source>it holds text</source>
        <translation>它是文本</translation>
    </message>
    <message>
        <source>it is no dense tensor</source>
        <translation>它不是稠密张量</translation>
    </message>
    <message>
        <source>its shape counts bytes of two int4 values, so it opens as int8</source>
        <translation>它的形状按字节计数，每字节含两个 int4 值，因此按 int8 打开</translation>
    </message>
    <message>
        <source>it is damaged or cut short at byte {}</source>
        <translation>它在字节 {} 处损坏或被截断</translation>
    </message>
    <message>
        <source>it is no npy file</source>
        <translation>它不是 npy 文件</translation>
    </message>
    <message>
        <source>its type and shape take {} bytes, found {}</source>
        <translation>它的类型和形状需要 {} 字节，实有 {}</translation>
    </message>
    <message>
        <source>it is only a segment of a tensor</source>
        <translation>它只是张量的一段</translation>
    </message>
    <message>
        <source>it is damaged: its values are not in base64</source>
        <translation>它已损坏：它的值不是 base64</translation>
    </message>
    <message>
        <source>it was not saved as a NumPy array</source>
        <translation>它不是以 NumPy 数组保存的</translation>
    </message>
    <message>
        <source>expected one tensor, found {} after it</source>
        <translation>应只有一个张量，但其后还有 {}</translation>
    </message>
    <message>
        <source>its values are cut short: a &apos;]&apos; is missing</source>
        <translation>它的值被截断：缺少一个 &apos;]&apos;</translation>
    </message>
    <message>
        <source>its digits were rounded when it was printed, so small differences mean nothing</source>
        <translation>它的数字在打印时已被舍入，因此微小的差异没有意义</translation>
    </message>
    <message>
        <source>it is damaged in line {}, near {}</source>
        <translation>它在第 {} 行 {} 附近损坏</translation>
    </message>
    <message>
        <source>its weight_map is damaged: {} has no file</source>
        <translation>它的 weight_map 已损坏：{} 没有对应的文件</translation>
    </message>
    <message>
        <source>expected a shard, found {}</source>
        <translation>应为分片，实为 {}</translation>
    </message>
    <message>
        <source>the index puts it in {}, which lacks it</source>
        <translation>索引说它在 {} 中，但那里没有它</translation>
    </message>
    <message>
        <source>line {} is taken for a title, and skipped: {}</source>
        <translation>第 {} 行被当作标题跳过：{}</translation>
    </message>
    <message>
        <source>expected an ONNX model, but it has no graph</source>
        <translation>应为 ONNX 模型，但它没有图</translation>
    </message>
    <message>
        <source>printed tensor</source>
        <translation>打印的张量</translation>
    </message>
    <message>
        <source>sharded checkpoint</source>
        <translation>分片检查点</translation>
    </message>
    <message>
        <source>MindSpore checkpoint</source>
        <translation>MindSpore 检查点</translation>
    </message>
    <message>
        <source>DumpTensor data</source>
        <translation>DumpTensor 数据</translation>
    </message>
    <message>
        <source>it names {}, which is not beside it</source>
        <translation>它引用的 {} 不在它旁边</translation>
    </message>
    <message>
        <source>it is quantised with a scale for each channel, and opens as its integers</source>
        <translation>它按通道量化，每个通道一个缩放系数，以其整数值打开</translation>
    </message>
    <message>
        <source>it is quantised with the scale {} and the zero point {}, and opens as its integers</source>
        <translation>它以缩放系数 {} 和零点 {} 量化，以其整数值打开</translation>
    </message>
    <message>
        <source>it is sparse; save it after to_dense()</source>
        <translation>它是稀疏张量；请先调用 to_dense() 再保存</translation>
    </message>
    <message>
        <source>no tensor that we can name uses {} of it; a state_dict() opens whole</source>
        <translation>其中 {}未被任何可命名的张量使用；state_dict() 可以完整打开</translation>
    </message>
    <message>
        <source>its pickle is damaged: it does not describe an array as NumPy does</source>
        <translation>它的 pickle 已损坏：描述数组的方式与 NumPy 不符</translation>
    </message>
    <message>
        <source>its axes lie in an order of their own; save it after np.ascontiguousarray</source>
        <translation>它的轴按特殊顺序存放；请先调用 np.ascontiguousarray 再保存</translation>
    </message>
    <message>
        <source>these are passed over: {}</source>
        <translation>已跳过：{}</translation>
    </message>
    <message>
        <source>it is a slice that is no box of {} {}</source>
        <translation>它这个切片不是 {} {} 中的一个矩形区域</translation>
    </message>
    <message>
        <source>expected a compiled graph with graph[].op[], found no operator</source>
        <translation>应为含 graph[].op[] 的编译图，但没有找到算子</translation>
    </message>
    <message>
        <source>expected the dumps of {} slices, found {}</source>
        <translation>应有 {} 个切片的转储，实有 {}</translation>
    </message>
    <message>
        <source>core {}</source>
        <translation>核 {}</translation>
    </message>
    <message>
        <source>expected a compiled graph as JSON or protobuf text</source>
        <translation>应为 JSON 或 protobuf 文本形式的编译图</translation>
    </message>
    <message>
        <source>its output is far from the reference, so it is perhaps fused with operators that cannot be followed</source>
        <translation>其输出与参考值相差很远，可能融合了无法跟踪的算子</translation>
    </message>
    <message>
        <source>it is perhaps fused</source>
        <translation>可能是融合算子</translation>
    </message>
    <message>
        <source>it is taken to be fused with {}</source>
        <translation>视为与 {} 融合</translation>
    </message>
    <message>
        <source>it comes closest if {}</source>
        <translation>若{}，则最为接近</translation>
    </message>
    <message>
        <source>the reference of {} has no such output, so it is not checked</source>
        <translation>{} 的参考实现没有这个输出，因此未检查</translation>
    </message>
    <message>
        <source>with {} {}, and not {}</source>
        <translation>{} 取 {} 而非 {} 时</translation>
    </message>
    <message>
        <source>if terms {} of {} are left out of each sum</source>
        <translation>每个和遗漏第 {} 项（共 {} 项）时</translation>
    </message>
    <message>
        <source>if terms {} of {} are added twice</source>
        <translation>把第 {} 项（共 {} 项）加了两次时</translation>
    </message>
    <message>
        <source>This is what {} gives {}.</source>
        <translation>这正是 {} 在{}给出的结果。</translation>
    </message>
    <message>
        <source>more than {} sets of attributes fit its shapes, and those that were tried do not give its output</source>
        <translation>符合其形状的属性组合超过 {} 种，已尝试的都得不到它的输出</translation>
    </message>
    <message>
        <source>the last input</source>
        <translation>最后一个输入</translation>
    </message>
    <message>
        <source>expected {} to have {} values or one, found {}</source>
        <translation>{} 应有 {} 个值或一个值，实为 {}</translation>
    </message>
    <message>
        <source>expected {} to broadcast to {}, found {}</source>
        <translation>{} 应能广播到 {}，实为 {}</translation>
    </message>
    <message>
        <source>expected {} from {} to {}, found {}</source>
        <translation>{} 应在 {} 到 {} 之间，实为 {}</translation>
    </message>
    <message>
        <source>expected {} to have heads of size {}, found {}</source>
        <translation>{} 的头大小应为 {}，实为 {}</translation>
    </message>
    <message>
        <source>there is no reference for quantised attention</source>
        <translation>量化注意力没有参考实现</translation>
    </message>
    <message>
        <source>value by heads</source>
        <translation>按头排列的 value</translation>
    </message>
    <message>
        <source>expected query and key to share a batch, a head size and heads, found {} and {} as {}</source>
        <translation>query 与 key 的批次、头大小和头数应当匹配，实为 {} 和 {}（按 {}）</translation>
    </message>
    <message>
        <source>as {} there are {}</source>
        <translation>按 {} 应为 {}</translation>
    </message>
    <message>
        <source>expected {} to have the tokens of {} sequences, found {}</source>
        <translation>{} 应给出 {} 个序列的词元数，实为 {}</translation>
    </message>
    <message>
        <source>expected the lengths of the sequences among the inputs</source>
        <translation>输入中应有各序列的长度</translation>
    </message>
    <message>
        <source>expected {} to have a value for each query and key, found {}</source>
        <translation>{} 对每个 query 和 key 都应有一个值，实为 {}</translation>
    </message>
    <message>
        <source>there is no reference for a sequence that was split outside</source>
        <translation>在外部切分的序列没有参考实现</translation>
    </message>
    <message>
        <source>a prefix goes with the modes 5 and 6</source>
        <translation>prefix 须与模式 5 或 6 一起使用</translation>
    </message>
    <message>
        <source>there is no reference for a bias that the kernel makes itself</source>
        <translation>由核函数自行生成的偏置没有参考实现</translation>
    </message>
    <message>
        <source>if the shared heads are tiled (0, 1, 0, 1), and not repeated (0, 0, 1, 1)</source>
        <translation>共享头按平铺（0, 1, 0, 1）而非重复（0, 0, 1, 1）排列时</translation>
    </message>
    <message>
        <source>without its mask</source>
        <translation>不用掩码时</translation>
    </message>
    <message>
        <source>with the causal mask anchored at the bottom right</source>
        <translation>因果掩码以右下角对齐时</translation>
    </message>
    <message>
        <source>with the causal mask anchored at the top left</source>
        <translation>因果掩码以左上角对齐时</translation>
    </message>
    <message>
        <source>{}, where each query sees one key too many</source>
        <translation>每个 query 多看到一个 key，且{}</translation>
    </message>
    <message>
        <source>{}, where each query sees one key too few</source>
        <translation>每个 query 少看到一个 key，且{}</translation>
    </message>
    <message>
        <source> (found)</source>
        <translation>（搜索所得）</translation>
    </message>
    <message>
        <source>if it pads with {}</source>
        <translation>用 {} 填充时</translation>
    </message>
    <message>
        <source>expected axis {} of x to have an even size, found {}</source>
        <translation>x 的第 {} 轴大小应为偶数，实为 {}</translation>
    </message>
    <message>
        <source>with the two halves swapped</source>
        <translation>前后两半互换时</translation>
    </message>
    <message>
        <source>with {} in place of Swish</source>
        <translation>用 {} 代替 Swish 时</translation>
    </message>
    <message>
        <source>expected 0</source>
        <translation>应为 0</translation>
    </message>
    <message>
        <source>expected a begin, an end and a stride other than 0 for some axes of {}</source>
        <translation>应为 {} 的若干轴各给出起点、终点和非零步长</translation>
    </message>
    <message>
        <source>values out of range saturate, and do not wrap around</source>
        <translation>超出范围的值饱和而不回绕</translation>
    </message>
    <message>
        <source>fractions are rounded to nearest, and not cut off</source>
        <translation>小数四舍五入而不截断</translation>
    </message>
    <message>
        <source>expected perm to name each axis of {} once, found {}</source>
        <translation>perm 应把 {} 的每个轴各列一次，实为 {}</translation>
    </message>
    <message>
        <source>axis {} of {} is too short for it</source>
        <translation>{1} 的第 {0} 轴太短</translation>
    </message>
    <message>
        <source>it holds rstd, and not the variance</source>
        <translation>它存放的是 rstd 而非方差</translation>
    </message>
    <message>
        <source>mean and variance are the statistics themselves, and not an addend and a factor</source>
        <translation>mean 和 variance 是统计量本身，而非加数和因子</translation>
    </message>
    <message>
        <source>without its weight</source>
        <translation>不乘权重时</translation>
    </message>
    <message>
        <source>without epsilon</source>
        <translation>不加 epsilon 时</translation>
    </message>
    <message>
        <source>with epsilon added after the square root</source>
        <translation>开平方之后才加 epsilon 时</translation>
    </message>
    <message>
        <source>if it divides by the length of a row that is padded to a multiple of {}</source>
        <translation>除以补齐到 {} 的倍数的行长时</translation>
    </message>
    <message>
        <source>without its bias</source>
        <translation>不加偏置时</translation>
    </message>
    <message>
        <source>term</source>
        <translation>项</translation>
    </message>
    <message>
        <source>if the sum is kept in {}, and rounded after every {}</source>
        <translation>用 {} 保存累加和、每 {} 舍入一次时</translation>
    </message>
    <message>
        <source>expected y to be int8, int4 or float8, found {}</source>
        <translation>y 应为 int8、int4 或 float8，实为 {}</translation>
    </message>
    <message>
        <source>expected {} to rise to {}</source>
        <translation>{} 应递增到 {}</translation>
    </message>
    <message>
        <source>with the sign of the offset reversed</source>
        <translation>偏移量符号相反时</translation>
    </message>
    <message>
        <source>with the reciprocal of the scale</source>
        <translation>使用缩放系数的倒数时</translation>
    </message>
    <message>
        <source>with the scales along another axis</source>
        <translation>缩放系数沿另一个轴时</translation>
    </message>
    <message>
        <source>with the first scale for all channels</source>
        <translation>所有通道都用第一个缩放系数时</translation>
    </message>
    <message>
        <source>if it cuts fractions off</source>
        <translation>截断小数时</translation>
    </message>
    <message>
        <source>if it rounds down</source>
        <translation>向下取整时</translation>
    </message>
    <message>
        <source>if it rounds up</source>
        <translation>向上取整时</translation>
    </message>
    <message>
        <source>if it rounds to nearest</source>
        <translation>就近舍入时</translation>
    </message>
    <message>
        <source>corners are scaled before rounding, as in MindSpore</source>
        <translation>角点先缩放再取整，与 MindSpore 相同</translation>
    </message>
    <message>
        <source>expected the last axis of x to be a multiple of {}, found {}</source>
        <translation>x 的最后一轴应为 {} 的倍数，实为 {}</translation>
    </message>
    <message>
        <source>if it pairs the two halves of a head</source>
        <translation>把一个头的前后两半配对时</translation>
    </message>
    <message>
        <source>if it pairs neighbouring channels</source>
        <translation>把相邻通道配对时</translation>
    </message>
    <message>
        <source>with every position shifted by {:+}</source>
        <translation>每个位置偏移 {:+} 时</translation>
    </message>
    <message>
        <source>expected {} experts to give {} from {} of {} equal groups</source>
        <translation>{0} 个专家应能均分为 {3} 组，并从其中 {2} 组选出 {1} 个</translation>
    </message>
    <message>
        <source>expected expert_idx beside a bias</source>
        <translation>有偏置时应有 expert_idx</translation>
    </message>
    <message>
        <source>expected expanded_row_idx among the inputs</source>
        <translation>输入中应有 expanded_row_idx</translation>
    </message>
    <message>
        <source>expected int4 values in int32 to lie in rows, found {}</source>
        <translation>存于 int32 的 int4 值应按行排列，实为 {}</translation>
    </message>
    <message>
        <source>expected a scale for each {} of {} rows, found {}</source>
        <translation>{1} 行中每 {0} 行应有一个缩放系数，实为 {2}</translation>
    </message>
    <message>
        <source>an offset goes with neither a float bias nor a scale for each token</source>
        <translation>offset 不能与浮点偏置或逐词元缩放系数同用</translation>
    </message>
    <message>
        <source>quant_scale and quant_offset go with an integer output</source>
        <translation>quant_scale 和 quant_offset 须与整数输出同用</translation>
    </message>
    <message>
        <source>expected x, weight and their lists to have a tensor for each group, or one for all</source>
        <translation>x、weight 及其各列表应每组一个张量，或所有组共用一个</translation>
    </message>
    <message>
        <source>expected {} to be running totals, counts, or pairs of group and count</source>
        <translation>{} 应为累计值、计数，或组号与计数的数对</translation>
    </message>
    <message>
        <source>expected x and weight to have one type, found {} and {}</source>
        <translation>x 与 weight 的类型应相同，实为 {} 和 {}</translation>
    </message>
    <message>
        <source>its inputs leave all of {} undefined</source>
        <translation>其输入使 {} 全部没有定义</translation>
    </message>
    <message>
        <source>element</source>
        <translation>个元素</translation>
    </message>
    <message>
        <source>the operator leaves {} undefined, so any value passes there</source>
        <translation>该算子有 {}没有定义，那里的任何值都算通过</translation>
    </message>
    <message>
        <source>{}, at the mark in {}</source>
        <translation>{}，位于标记处：{}</translation>
    </message>
    <message>
        <source>the end</source>
        <translation>结尾</translation>
    </message>
    <message>
        <source>a whole number from {} to {}</source>
        <translation>{} 到 {} 之间的整数</translation>
    </message>
    <message>
        <source>the result does not fit 64 bits</source>
        <translation>结果超出 64 位</translation>
    </message>
    <message>
        <source>there is no x here; load(&apos;FILE&apos;) gives the tensor of a file</source>
        <translation>这里没有 x；load(&apos;FILE&apos;) 可给出文件中的张量</translation>
    </message>
    <message>
        <source>expected x, a number, a type or a function, found {}</source>
        <translation>应为 x、数字、类型或函数，实为 {}</translation>
    </message>
    <message>
        <source>{} is too large or too small a number</source>
        <translation>数字 {} 过大或过小</translation>
    </message>
    <message>
        <source>a view has at most {} steps on top of each other</source>
        <translation>一个视图最多叠加 {} 步</translation>
    </message>
    <message>
        <source>a view has at most {} levels of nesting</source>
        <translation>一个视图最多嵌套 {} 层</translation>
    </message>
    <message>
        <source>expected an index in the brackets</source>
        <translation>方括号中应有索引</translation>
    </message>
    <message>
        <source>a step such as reshape(…)</source>
        <translation>reshape(…) 这样的步骤</translation>
    </message>
    <message>
        <source>x, a number or a function</source>
        <translation>x、数字或函数</translation>
    </message>
    <message>
        <source>axis {} is named twice</source>
        <translation>轴 {} 出现了两次</translation>
    </message>
    <message>
        <source>axis {} of {} is not of size 1</source>
        <translation>{1} 的轴 {0} 的长度不是 1</translation>
    </message>
    <message>
        <source>a multiple of </source>
        <translation>某个倍数，基数为 </translation>
    </message>
    <message>
        <source>{} elements of {} cannot become {}, which has {}{}</source>
        <translation>{1} 的 {0} 个元素无法变为 {2}，后者的元素数为 {3}{4}</translation>
    </message>
    <message>
        <source>axis {} comes after axis {}</source>
        <translation>轴 {} 位于轴 {} 之后</translation>
    </message>
    <message>
        <source>expected all {} axes of {}, found {}; swapaxes swaps two</source>
        <translation>应给出 {1} 的全部 {0} 个轴，实为 {2} 个；交换两个轴请用 swapaxes</translation>
    </message>
    <message>
        <source>expected the sizes of all but one of ({})</source>
        <translation>({}) 中只能有一个不给出长度</translation>
    </message>
    <message>
        <source>a list of tensors</source>
        <translation>张量的列表</translation>
    </message>
    <message>
        <source>{} and {} cannot be joined along axis {}</source>
        <translation>{} 与 {} 无法沿轴 {} 拼接</translation>
    </message>
    <message>
        <source>expected a stop, or a start, a stop and perhaps a step</source>
        <translation>应给出终点，或起点、终点及可选的步长</translation>
    </message>
    <message>
        <source>expected a step that gives at most {} elements</source>
        <translation>步长应使元素不超过 {} 个</translation>
    </message>
    <message>
        <source>expected one of {}, found {}</source>
        <translation>应为 {} 之一，实为 {}</translation>
    </message>
    <message>
        <source>the step of a slice cannot be 0</source>
        <translation>切片的步长不能为 0</translation>
    </message>
    <message>
        <source>expected whole numbers as indices, found {} {}</source>
        <translation>索引应为整数，实为 {} {}</translation>
    </message>
    <message>
        <source>an index can have only one ...</source>
        <translation>索引中只能有一个 ...</translation>
    </message>
    <message>
        <source>an index</source>
        <translation>索引</translation>
    </message>
    <message>
        <source>only one of the indices can be a list or a tensor</source>
        <translation>索引中只能有一个是列表或张量</translation>
    </message>
    <message>
        <source>{} has {} axes, and there are {} indices</source>
        <translation>{} 有 {} 个轴，却给了 {} 个索引</translation>
    </message>
    <message>
        <source>a list</source>
        <translation>列表</translation>
    </message>
    <message>
        <source>expected rows of one length in the list</source>
        <translation>列表中各行的长度应相同</translation>
    </message>
    <message>
        <source>a whole number</source>
        <translation>整数</translation>
    </message>
    <message>
        <source>a number</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>a text in quotes</source>
        <translation>带引号的文本</translation>
    </message>
    <message>
        <source>a type such as float16</source>
        <translation>float16 这样的类型</translation>
    </message>
    <message>
        <source>a tensor</source>
        <translation>张量</translation>
    </message>
    <message>
        <source>{} has no axis {}</source>
        <translation>{} 没有轴 {}</translation>
    </message>
    <message>
        <source>the argument {} is given twice</source>
        <translation>参数 {} 给了两次</translation>
    </message>
    <message>
        <source>expected the argument {}</source>
        <translation>缺少参数 {}</translation>
    </message>
    <message>
        <source>no further argument</source>
        <translation>没有更多参数</translation>
    </message>
    <message>
        <source>the argument {} has no place here</source>
        <translation>这里不接受参数 {}</translation>
    </message>
    <message>
        <source>expression</source>
        <translation>表达式</translation>
    </message>
    <message>
        <source>{} is raw, so it needs a type, as in load(&apos;scale.bin&apos;, dtype=float32)</source>
        <translation>{} 是裸数据，需要给出类型，如 load(&apos;scale.bin&apos;, dtype=float32)</translation>
    </message>
    <message>
        <source>the name of an axis</source>
        <translation>轴的名称</translation>
    </message>
    <message>
        <source>two axes are called {}</source>
        <translation>有两个轴都叫 {}</translation>
    </message>
    <message>
        <source>a layout has at most {} characters, and this has {}</source>
        <translation>排布格式最多 {} 个字符，这里有 {} 个</translation>
    </message>
    <message>
        <source>unknown layout &apos;{}&apos;; the layouts are {}, oneDNN tags such as nChw8c, patterns such as &apos;m (n n0) -&gt; n m n0, n0=16&apos;, and strides such as (300,520):(528,1)</source>
        <translation>未知的排布格式“{}”；可用的有 {}，nChw8c 这样的 oneDNN 标签，&apos;m (n n0) -&gt; n m n0, n0=16&apos; 这样的模式，以及 (300,520):(528,1) 这样的步幅</translation>
    </message>
    <message>
        <source>the strides of {} overlap or interleave, so it can be read but not written</source>
        <translation>{} 的步幅相互重叠或交错，因此只能读取，不能写出</translation>
    </message>
    <message>
        <source>{} names {} axes, but {} has {}</source>
        <translation>{} 命名了 {} 个轴，而 {} 有 {} 个</translation>
    </message>
    <message>
        <source>{} has named its axes {} already</source>
        <translation>{} 已将其轴命名为 {}</translation>
    </message>
    <message>
        <source>say their order with {}</source>
        <translation>请用 {} 给出它们的顺序</translation>
    </message>
    <message>
        <source>the strides of {} overlap or interleave, so an offset may hold several elements</source>
        <translation>{} 的步幅相互重叠或交错，因此一个偏移处可能有多个元素</translation>
    </message>
    <message>
        <source>{}, swizzled {}</source>
        <translation>{}，swizzle 后为 {}</translation>
    </message>
    <message>
        <source>{} stands twice on one side</source>
        <translation>{} 在同一侧出现了两次</translation>
    </message>
    <message>
        <source>a side has at most {} parts</source>
        <translation>每一侧最多有 {} 个部分</translation>
    </message>
    <message>
        <source>{} needs axis {} of {} to be 1</source>
        <translation>{0} 要求 {2} 的轴 {1} 长度为 1</translation>
    </message>
    <message>
        <source>{} has room for {} along axis {} of {}</source>
        <translation>{0} 在 {3} 的轴 {2} 上只能容纳 {1} 个</translation>
    </message>
    <message>
        <source>{} is missing on the other side</source>
        <translation>另一侧缺少 {}</translation>
    </message>
    <message>
        <source>on the left, ... cannot stand in brackets</source>
        <translation>在左侧，... 不能放在括号内</translation>
    </message>
    <message>
        <source>expected a part of the pattern that has no size yet</source>
        <translation>应为模式中尚未给出长度的部分</translation>
    </message>
    <message>
        <source>the pattern has no part {}</source>
        <translation>模式中没有 {} 这一部分</translation>
    </message>
    <message>
        <source>the size of {} must be at least 1, not {}</source>
        <translation>{} 的长度至少为 1，不能是 {}</translation>
    </message>
    <message>
        <source>expected the size of the inner part {0}, as in &apos;, {0}=16&apos;</source>
        <translation>应给出内层部分 {0} 的长度，如“, {0}=16”</translation>
    </message>
    <message>
        <source>a layout has at most {} modes, in {} levels</source>
        <translation>排布格式最多有 {} 个模、{} 层嵌套</translation>
    </message>
    <message>
        <source>{} holds the shape {}, not {}</source>
        <translation>{} 容纳的形状是 {}，不是 {}</translation>
    </message>
    <message>
        <source>expected strides in the same brackets as the shape {}</source>
        <translation>步幅的括号结构应与形状 {} 相同</translation>
    </message>
    <message>
        <source>axis {} of {} has no element to pick</source>
        <translation>{1} 的轴 {0} 上没有可选的元素</translation>
    </message>
    <message>
        <source>{} ({} in all)</source>
        <translation>{}（共 {} 个）</translation>
    </message>
    <message>
        <source>the index {} is outside axis {} of {}</source>
        <translation>索引 {0} 超出了 {2} 的轴 {1}</translation>
    </message>
    <message>
        <source>expected real numbers that can be negative, found {}</source>
        <translation>应为可取负值的实数，实为 {}</translation>
    </message>
    <message>
        <source>a view has no bytes of its own; clear it to go to a byte</source>
        <translation>视图没有自己的字节；清除视图后才能跳转到字节</translation>
    </message>
    <message>
        <source>view of actual</source>
        <translation>实际的视图</translation>
    </message>
    <message>
        <source>view of expected</source>
        <translation>标杆的视图</translation>
    </message>
    <message>
        <source>a view needs values, and there are only statistics</source>
        <translation>视图需要数值，而这里只有统计量</translation>
    </message>
    <message>
        <source>below {} and above {}</source>
        <translation>低于 {} 和高于 {} 的部分</translation>
    </message>
    <message>
        <source>below {}</source>
        <translation>低于 {} 的部分</translation>
    </message>
    <message>
        <source>above {}</source>
        <translation>高于 {} 的部分</translation>
    </message>
    <message>
        <source>, as by an extra Relu</source>
        <translation>，像是多了一个 Relu</translation>
    </message>
    <message>
        <source>Actual is expected cut off {}{}.</source>
        <translation>实际值是标杆截去{}的结果{}。</translation>
    </message>
    <message>
        <source>, as if a Relu were missing</source>
        <translation>，像是少了一个 Relu</translation>
    </message>
    <message>
        <source>Expected is actual cut off {}{}.</source>
        <translation>标杆是实际值截去{}的结果{}。</translation>
    </message>
    <message>
        <source>Actual is {} everywhere, as if nothing had been written.</source>
        <translation>实际值处处为 {}，像是从未被写入。</translation>
    </message>
    <message>
        <source>Where it is wrong, actual is {}, as if nothing had been written there.</source>
        <translation>出错处的实际值都是 {}，像是那里从未被写入。</translation>
    </message>
    <message>
        <source>Where it is wrong, actual is {}.</source>
        <translation>出错处的实际值都是 {}。</translation>
    </message>
    <message>
        <source>, in the first of every {} cells</source>
        <translation>，位于每 {} 个单元的第一个</translation>
    </message>
    <message>
        <source>, with {} padded to {}</source>
        <translation>，其中 {} 填充到 {}</translation>
    </message>
    <message>
        <source>from {} to {}</source>
        <translation>从 {} 到 {}</translation>
    </message>
    <message>
        <source>Actual is expected times one factor for each {}, {}.</source>
        <translation>实际值是标杆乘以按{}各不相同的系数，{}。</translation>
    </message>
    <message>
        <source>Actual is expected plus one constant for each {}, {}, as when a bias is lost.</source>
        <translation>实际值是标杆加上按{}各不相同的常数，{}，像是丢了偏置。</translation>
    </message>
    <message>
        <source>Actual is expected times one factor ({}) plus one constant ({}) for each {}, as from another norm.</source>
        <translation>实际值是标杆按{2}各自乘以一个系数（{0}）再加上一个常数（{1}），像是用了另一种归一化。</translation>
    </message>
    <message>
        <source>and whole numbers of this size are exact to about {}</source>
        <translation>而这种大小的整数精度约为 {}</translation>
    </message>
    <message>
        <source>which fits the 10 bits of TF32 or float16</source>
        <translation>与 TF32 或 float16 的 10 位尾数相符</translation>
    </message>
    <message>
        <source>which fits {}</source>
        <translation>与 {} 相符</translation>
    </message>
    <message>
        <source>and {} is exact to about {}</source>
        <translation>而 {} 的精度约为 {}</translation>
    </message>
    <message>
        <source>The error is small and everywhere, as from rounding or the order of a sum: rel_l2 is {}, {}.</source>
        <translation>误差很小且遍布各处，像是舍入或求和顺序所致：rel_l2 为 {}，{}。</translation>
    </message>
    <message>
        <source>Actual is {} times expected; dividing by that {}.</source>
        <translation>实际值是标杆的 {} 倍；除以该系数{}。</translation>
    </message>
    <message>
        <source>Actual is {} times expected, {} {}; undoing that {}.</source>
        <translation>实际值是标杆的 {} 倍再{} {}；将其还原{}。</translation>
    </message>
    <message>
        <source>makes it match to within one step</source>
        <translation>可使两者相差不超过一个步长</translation>
    </message>
    <message>
        <source>{} {} of {}</source>
        <translation>{} {}（共 {}）</translation>
    </message>
    <message>
        <source>Expected is the start of actual ({}), as in a padded buffer; cutting off the rest {}.</source>
        <translation>标杆是实际值的开头部分（{}），像是带填充的缓冲区；裁去其余部分{}。</translation>
    </message>
    <message>
        <source>Expected is a part of actual ({}); cutting off the rest {}.</source>
        <translation>标杆是实际值的一部分（{}）；裁去其余部分{}。</translation>
    </message>
    <message>
        <source>Actual is chunk {} of expected&apos;s {}, counting from 0 ({}), as one rank&apos;s shard is; cutting that out {}.</source>
        <translation>实际值是标杆 {1} 等份中的第 {0} 份（从 0 数起，{2}），像是某个 rank 的分片；取出这一份{3}。</translation>
    </message>
    <message>
        <source>they are reversed</source>
        <translation>顺序被颠倒</translation>
    </message>
    <message>
        <source>{} and {} are exchanged</source>
        <translation>{} 与 {} 互换</translation>
    </message>
    <message>
        <source>{} of {} have moved ({})</source>
        <translation>{1} 个中有 {0} 个换了位置（{2}）</translation>
    </message>
    <message>
        <source>Actual has expected&apos;s slices along the {} axis in another order: {}; putting them back {}.</source>
        <translation>实际值沿{}轴的各切片与标杆顺序不同：{}；将它们放回原位{}。</translation>
    </message>
    <message>
        <source>Actual has expected&apos;s values in their order, but in another shape; a reshape {}.</source>
        <translation>实际值与标杆的数值及顺序相同，只是形状不同；改变形状{}。</translation>
    </message>
    <message>
        <source>Expected is actual rearranged as {}; undoing that {}.</source>
        <translation>标杆是实际值按 {} 重排的结果；将其还原{}。</translation>
    </message>
    <message>
        <source>Actual is expected, flattened and rearranged as {}; undoing that {}.</source>
        <translation>实际值是标杆展平后按 {} 重排的结果；将其还原{}。</translation>
    </message>
    <message>
        <source>Actual is expected rearranged as {}; undoing that {}.</source>
        <translation>实际值是标杆按 {} 重排的结果；将其还原{}。</translation>
    </message>
    <message>
        <source>Actual repeats its own {0} {1} at {0} {2}, as from a stuck index.</source>
        <translation>实际值在{0} {2} 处重复了自己的{0} {1}，像是索引没有递增。</translation>
    </message>
    <message>
        <source>Actual repeats its own {0} {1} at {0} {2}, as from a stale tile.</source>
        <translation>实际值在{0} {2} 处重复了自己的{0} {1}，像是残留的旧分块。</translation>
    </message>
    <message>
        <source>Each vector along the last axis has expected&apos;s length but is turned, as by another rotary embedding.</source>
        <translation>沿最后一个轴的每个向量长度与标杆相同，但方向不同，像是用了另一种旋转位置编码。</translation>
    </message>
    <message>
        <source>Each row of actual has expected&apos;s values in another order, as after a tie in a top-k or a sort.</source>
        <translation>实际值的每一行与标杆数值相同但顺序不同，像是 top-k 或排序中出现了并列。</translation>
    </message>
    <message>
        <source>actual[i] is expected[i {} {}]</source>
        <translation>实际值[i] 等于标杆[i {} {}]</translation>
    </message>
    <message>
        <source>Actual is expected moved by {} along the {} axis: {}.</source>
        <translation>实际值是标杆沿{1}轴平移 {0} 的结果：{2}。</translation>
    </message>
    <message>
        <source>Actual is expected moved by {} through memory: {}.</source>
        <translation>实际值是标杆在内存中平移 {} 的结果：{}。</translation>
    </message>
    <message>
        <source>off by {}</source>
        <translation>相差 {}</translation>
    </message>
    <message>
        <source>; only negative values are wrong, as when floor meets truncation</source>
        <translation>；只有负值出错，像是向下取整遇上了向零截断</translation>
    </message>
    <message>
        <source>; the error follows the sign, towards zero, as when truncation meets rounding</source>
        <translation>；误差随符号而变，偏向零，像是截断遇上了四舍五入</translation>
    </message>
    <message>
        <source>; the error follows the sign, away from zero</source>
        <translation>；误差随符号而变，远离零</translation>
    </message>
    <message>
        <source>off by at most 1</source>
        <translation>至多相差 1</translation>
    </message>
    <message>
        <source>Actual is {}, as from another way to round{}.</source>
        <translation>实际值{}，像是取整方式不同{}。</translation>
    </message>
    <message>
        <source>Where it is wrong, actual is {}{}.</source>
        <translation>出错处的实际值{}{}。</translation>
    </message>
    <message>
        <source>{} of {} elements mismatch, and the sides no longer correlate (r = {:.2f})</source>
        <translation>{1} 个元素中有 {0} 个不一致，且两侧不再相关（r = {2:.2f}）</translation>
    </message>
    <message>
        <source>{}. But their extremes, mean and spread agree, so they seem to hold the same values in an unknown order.</source>
        <translation>{}。但两者的极值、均值和标准差一致，看来是同一批数值以未知的顺序排列。</translation>
    </message>
    <message>
        <source>{}, as with a wrong input or a wrong golden.</source>
        <translation>{}，像是输入或标杆用错了。</translation>
    </message>
    <message>
        <source>, which oneDNN calls nChw{}c</source>
        <translation>（oneDNN 称之为 nChw{}c）</translation>
    </message>
    <message>
        <source>, which PyTorch calls channels_last</source>
        <translation>（PyTorch 称之为 channels_last）</translation>
    </message>
    <message>
        <source>Actual has read its rows {} elements apart, where expected&apos;s lie {} apart.</source>
        <translation>实际值按每行相隔 {} 个元素读取，而标杆的各行相隔 {} 个。</translation>
    </message>
    <message>
        <source>as the baseline, it does not line up: {}</source>
        <translation>作为基线，它无法对齐：{}</translation>
    </message>
    <message>
        <source>the baseline&apos;s figures leave out {} that are NaN or infinite on one side</source>
        <translation>基线的指标未计入仅一侧为 NaN 或无穷的 {}</translation>
    </message>
    <message>
        <source>its largest values, such as a mask, hide errors in the others from a baseline</source>
        <translation>其中的最大值（例如掩码）会使基线看不出其他数值的误差</translation>
    </message>
    <message>
        <source>the baseline is far off itself (rel_l2 {}), so a pass says little</source>
        <translation>基线本身误差很大（rel_l2 为 {}），因此通过也说明不了什么</translation>
    </message>
    <message>
        <source>rel_l2 is {} times the baseline&apos;s (at most {} passes), and max_abs {} times (at most {})</source>
        <translation>rel_l2 是基线的 {} 倍（不超过 {} 倍为通过），max_abs 是 {} 倍（不超过 {} 倍）</translation>
    </message>
    <message>
        <source>a NaN or an infinity is at {} of the mismatches, which no baseline excuses</source>
        <translation>有 {} 处不一致为 NaN 或无穷，任何基线都不能豁免</translation>
    </message>
    <message>
        <source>expected the size of a tile, such as 128x256, found {}</source>
        <translation>应为分块大小，例如 128x256，实际为 {}</translation>
    </message>
    <message>
        <source>expected 1 to {} cores, found {}</source>
        <translation>核数应为 1 到 {}，实际为 {}</translation>
    </message>
    <message>
        <source>expected rounds or blocks, found {}</source>
        <translation>应为 rounds 或 blocks，实际为 {}</translation>
    </message>
    <message>
        <source>a tile of {} has more axes than the tensor, which is {}</source>
        <translation>分块 {} 的轴数多于张量（{}）</translation>
    </message>
    <message>
        <source>tiles of {} cut {} into {}, and the limit is {}</source>
        <translation>按 {} 分块会把 {} 切成 {} 块，而上限是 {}</translation>
    </message>
    <message>
        <source>tile {} on core {}</source>
        <translation>核 {1} 上的分块 {0}</translation>
    </message>
    <message>
        <source>tile {}</source>
        <translation>分块 {}</translation>
    </message>
    <message>
        <source>leaves only small differences, though {} elements still miss the tolerance</source>
        <translation>后只剩很小的差异，但仍有 {} 个元素超出容差</translation>
    </message>
    <message>
        <source>makes them match</source>
        <translation>可使两者一致</translation>
    </message>
    <message>
        <source> That explains all {} mismatches.</source>
        <translation>这解释了全部 {} 处不一致。</translation>
    </message>
    <message>
        <source> That explains all but {} of the {} mismatches.</source>
        <translation>这解释了 {1} 处不一致中除 {0} 处以外的全部。</translation>
    </message>
    <message>
        <source> That holds for all {} elements that both sides have.</source>
        <translation>两侧共有的 {} 个元素全都如此。</translation>
    </message>
    <message>
        <source> That holds for all but {} of the {} elements that both sides have.</source>
        <translation>两侧共有的 {1} 个元素中，除 {0} 个以外全都如此。</translation>
    </message>
    <message>
        <source>only in the tiles of core {} (tile {} of {})</source>
        <translation>核 {} 的分块内（分块 {}，共 {} 块）</translation>
    </message>
    <message>
        <source>in the tiles that the cores take in round {}, counting from 0 (tile {} of {})</source>
        <translation>各核在第 {} 轮（从 0 数起）处理的分块内（分块 {}，共 {} 块）</translation>
    </message>
    <message>
        <source>in partial tiles at the edge (tile {} of {})</source>
        <translation>边缘不完整的分块内（分块 {}，共 {} 块）</translation>
    </message>
    <message>
        <source>in the kernel&apos;s tile {} of {}</source>
        <translation>算子的分块 {}（共 {} 块）内</translation>
    </message>
    <message>
        <source>{}, on core {}</source>
        <translation>{}，属于核 {}</translation>
    </message>
    <message>
        <source>The one mismatch lies</source>
        <translation>唯一的不一致位于</translation>
    </message>
    <message>
        <source>All {} mismatches lie</source>
        <translation>全部 {} 处不一致都位于</translation>
    </message>
    <message>
        <source>{} of the {} mismatches lie</source>
        <translation>{1} 处不一致中有 {0} 处位于</translation>
    </message>
    <message>
        <source>{} lie {}, where {}% of the elements are wrong.</source>
        <translation>{}位于{}，该处 {}% 的元素有误。</translation>
    </message>
    <message>
        <source>in one block ({})</source>
        <translation>一个矩形区域内（{}）</translation>
    </message>
    <message>
        <source>A NaN or an infinity is at {} of the {} mismatches.</source>
        <translation>{1} 处不一致中有 {0} 处为 NaN 或无穷。</translation>
    </message>
    <message>
        <source>{}: expected exceeds {}&apos;s range there.</source>
        <translation>{}：这些位置的标杆超出了 {} 的范围。</translation>
    </message>
    <message>
        <source>on</source>
        <translation>上</translation>
    </message>
    <message>
        <source>above</source>
        <translation>上方</translation>
    </message>
    <message>
        <source>below</source>
        <translation>下方</translation>
    </message>
    <message>
        <source>{} lie {} the diagonal.</source>
        <translation>{}位于对角线{}。</translation>
    </message>
    <message>
        <source>{} lie {} the diagonal that ends in the last corner.</source>
        <translation>{}位于止于右下角的对角线{}。</translation>
    </message>
    <message>
        <source>grows</source>
        <translation>增大</translation>
    </message>
    <message>
        <source>shrinks</source>
        <translation>减小</translation>
    </message>
    <message>
        <source>The error {} along the {} axis: its median is about {} in the first quarter, and {} in the last.</source>
        <translation>误差沿{1}轴{0}：其中位数在前四分之一约为 {2}，在后四分之一约为 {3}。</translation>
    </message>
    <message>
        <source>No mismatch lies outside {} {} of {}.</source>
        <translation>{} {}（共 {}）之外没有不一致。</translation>
    </message>
    <message>
        <source>{} differ only in their sign.</source>
        <translation>{}只是符号不同。</translation>
    </message>
    <message>
        <source>{} are zero in actual.</source>
        <translation>{}的实际值为零。</translation>
    </message>
    <message>
        <source>{} are zero in expected.</source>
        <translation>{}的标杆为零。</translation>
    </message>
    <message>
        <source>too high</source>
        <translation>偏高</translation>
    </message>
    <message>
        <source>too low</source>
        <translation>偏低</translation>
    </message>
    <message>
        <source>too far from zero</source>
        <translation>离零偏远</translation>
    </message>
    <message>
        <source>too near to zero</source>
        <translation>离零偏近</translation>
    </message>
    <message>
        <source>{} are {} in actual.</source>
        <translation>{}的实际值{}。</translation>
    </message>
    <message>
        <source>The worst of the {} mismatches</source>
        <translation>{} 处不一致中最严重的一处</translation>
    </message>
    <message>
        <source>{} is at {}, where actual is {} and expected is {}.</source>
        <translation>{}位于 {}，实际值为 {}，标杆为 {}。</translation>
    </message>
    <message>
        <source>Both sides have {} elements.</source>
        <translation>两侧都有 {} 个元素。</translation>
    </message>
    <message>
        <source>Actual has {} times as many elements as expected.</source>
        <translation>实际值的元素数是标杆的 {} 倍。</translation>
    </message>
    <message>
        <source>Expected has {} times as many elements as actual.</source>
        <translation>标杆的元素数是实际值的 {} 倍。</translation>
    </message>
    <message>
        <source>Actual has {} elements, and expected has {}.</source>
        <translation>实际值有 {} 个元素，标杆有 {} 个。</translation>
    </message>
    <message>
        <source>No element misses the tolerance, but {}.</source>
        <translation>没有元素超出容差，但 {}。</translation>
    </message>
    <message>
        <source>each column has a mean or a size of its own</source>
        <translation>每一列各有自己的均值或幅度</translation>
    </message>
    <message>
        <source>after a header of {} bytes, {}</source>
        <translation>跳过 {} 字节的文件头后，{}</translation>
    </message>
    <message>
        <source>clue</source>
        <translation>线索</translation>
    </message>
    <message>
        <source>baseline</source>
        <translation>基线</translation>
    </message>
    <message>
        <source>the baseline has no values for it, so the tolerance decides</source>
        <translation>基线中没有它的数值，因此按容差判定</translation>
    </message>
    <message>
        <source>as the baseline, it has no values that line up with the expected ones</source>
        <translation>作为基线，它没有任何能与标杆对齐的数值</translation>
    </message>
    <message>
        <source>Each tensor is judged alone, by its error beside that of the baseline {}</source>
        <translation>每个张量单独判定，依据是它与基线 {} 的误差之比</translation>
    </message>
    <message>
        <source>Actual is {} everywhere.</source>
        <translation>实际值处处{}。</translation>
    </message>
    <message>
        <source> That leaves aside {} more that the baseline excuses.</source>
        <translation>另有 {} 处在基线允许的范围内，未计入。</translation>
    </message>
    <message>
        <source>vector along the last axis</source>
        <translation>沿最后一个轴的向量</translation>
    </message>
    <message>
        <source>Actual is only a part of expected ({}); cutting off the rest {}.</source>
        <translation>实际值只是标杆的一部分（{}）；裁去其余部分{}。</translation>
    </message>
    <message>
        <source>Actual is expected rolled by {} along the {} axis, so that it wraps around; undoing that {}.</source>
        <translation>实际值是标杆沿{1}轴循环平移 {0} 的结果；将其还原{2}。</translation>
    </message>
    <message>
        <source>, as when values wrap around or a sign bit is misread</source>
        <translation>，像是数值回绕或符号位被误读</translation>
    </message>
    <message>
        <source>{} are {} times expected.</source>
        <translation>{}是标杆的 {} 倍。</translation>
    </message>
    <message>
        <source>Where expected&apos;s values are alike, their errors mostly are too.</source>
        <translation>标杆数值相近的元素，误差大多也相近。</translation>
    </message>
    <message>
        <source>The sides still resemble each other (cosine {}), and actual&apos;s spread is {} times expected&apos;s.</source>
        <translation>两侧仍然相似（余弦相似度 {}），实际值的标准差是标杆的 {} 倍。</translation>
    </message>
    <message>
        <source>Of {} rows, the number that are all zero is {} in actual, and {} in expected.</source>
        <translation>{} 行之中，实际值的全零行数为 {}，标杆为 {}。</translation>
    </message>
    <message>
        <source>the request does not fit what is open</source>
        <translation>请求与已打开的内容不符</translation>
    </message>
    <message>
        <source>--attr {} does not apply to {} {}</source>
        <translation>--attr {} 不适用于 {} {}</translation>
    </message>
    <message>
        <source>Statistics cannot show values in the wrong place, or an error of a few percent, so a fault may pass or show late</source>
        <translation>统计量无法反映数值错位或百分之几的误差，因此问题可能漏报，或到后面才显现</translation>
    </message>
    <message>
        <source>{} is no host, since it starts with &apos;-&apos;</source>
        <translation>{} 以 &apos;-&apos; 开头，不能作为主机名</translation>
    </message>
    <message>
        <source>the request names something that is not open</source>
        <translation>请求所指的对象没有打开</translation>
    </message>
    <message>
        <source>{} has sent something that is no message. Check that no other program writes to the same output</source>
        <translation>{} 发来了无法识别的数据。请确认没有其他程序写入同一输出</translation>
    </message>
    <message>
        <source>the command gives the server a terminal, which alters its messages. Leave out its option -t</source>
        <translation>该命令为服务端分配了终端，这会改动消息。请去掉其中的 -t 选项</translation>
    </message>
    <message>
        <source>{} has another release of Tilescope, which speaks another protocol: {} there, and {} here. Install the same on both machines</source>
        <translation>{} 上的 Tilescope 版本不同，协议不一致：对方是 {}，本机是 {}。请在两台机器上安装同一版本</translation>
    </message>
    <message>
        <source>{} has not answered for {} seconds</source>
        <translation>{} 已有 {} 秒没有响应</translation>
    </message>
    <message>
        <source>The connection to {} has ended{}</source>
        <translation>与 {} 的连接已断开{}</translation>
    </message>
    <message>
        <source>{} did not find the program{}. Install tilescope-cli there, or say where it is: with --server PATH, or in File › Connect</source>
        <translation>{} 找不到该程序{}。请在那里安装 tilescope-cli，或用 --server PATH 或“文件 › 连接”指明其位置</translation>
    </message>
    <message>
        <source>tilescope-cli on {} is too old to serve a window. Install the same release on both machines</source>
        <translation>{} 上的 tilescope-cli 版本太旧，无法为窗口提供服务。请在两台机器上安装同一版本</translation>
    </message>
    <message>
        <source>it is there already, and a download replaces nothing in a folder; choose a new one</source>
        <translation>该文件已存在，下载不会替换文件夹中的文件；请选择新的文件夹</translation>
    </message>
    <message>
        <source>this takes {} MiB to send, and the limit is {}; use tilescope-cli on the server</source>
        <translation>需要传输 {} MiB，上限为 {}；请在服务器上使用 tilescope-cli</translation>
    </message>
    <message>
        <source>the server has too much to do; try again</source>
        <translation>服务器正忙，请重试</translation>
    </message>
    <message>
        <source>a message is damaged</source>
        <translation>消息已损坏</translation>
    </message>
    <message>
        <source>there is no connection to {}</source>
        <translation>没有连接到 {}</translation>
    </message>
    <message>
        <source>{} could not be reached{}. Check that “{}” works in a terminal</source>
        <translation>无法连接 {}{}。请确认“{}”能在终端中运行</translation>
    </message>
    <message>
        <source>the connection was lost, and this is being opened again</source>
        <translation>连接曾断开，正在重新打开</translation>
    </message>
    <message>
        <source>expected a folder that only you can read; remove it, and it is made anew</source>
        <translation>应为只有你本人可读的文件夹；删除后会重新创建</translation>
    </message>
    <message>
        <source>it comes from a newer Tilescope, or is damaged</source>
        <translation>它来自更新版本的 Tilescope，或已损坏</translation>
    </message>
    <message>
        <source>array</source>
        <translation>数组</translation>
    </message>
    <message>
        <source>its entry in the archive is damaged</source>
        <translation>它在压缩包中的条目已损坏</translation>
    </message>
    <message>
        <source>the name is too long for a zip archive</source>
        <translation>名称过长，无法写入 zip 压缩包</translation>
    </message>
    <message>
        <source>the session is damaged: its &apos;{}&apos; makes no sense</source>
        <translation>会话已损坏：其中的 &apos;{}&apos; 无效</translation>
    </message>
    <message>
        <source>it is no session of Tilescope</source>
        <translation>它不是 Tilescope 的会话文件</translation>
    </message>
    <message>
        <source>the session has format {}, and needs a newer Tilescope</source>
        <translation>该会话的格式版本为 {}，需要更新的 Tilescope</translation>
    </message>
    <message>
        <source>expected a session of at most {} tabs</source>
        <translation>会话最多应有 {} 个标签页</translation>
    </message>
    <message>
        <source>the session is damaged: {}</source>
        <translation>会话已损坏：{}</translation>
    </message>
    <message>
        <source>expected an axis of at most {} indices; reshape the tensor with a view</source>
        <translation>轴的长度最多应为 {}；请用视图改变张量的形状</translation>
    </message>
    <message>
        <source>expected a shape of four or five axes, none of them 0, found {}</source>
        <translation>形状应有四个或五个轴，且都不为 0，实际为 {}</translation>
    </message>
    <message>
        <source>{} groups do not divide C = {}</source>
        <translation>{} 组不能整除 C = {}</translation>
    </message>
    <message>
        <source>{}, in global memory</source>
        <translation>{}，位于全局内存</translation>
    </message>
    <message>
        <source>↓  L1: tile [{}, {}] of {}  ↓</source>
        <translation>↓  L1：{2} 的分形 [{0}, {1}]  ↓</translation>
    </message>
    <message>
        <source>↑  written to tile [{}, {}] of C  ↑</source>
        <translation>↑  写入 C 的分形 [{}, {}]  ↑</translation>
    </message>
    <message>
        <source>stays in L0C until the last k</source>
        <translation>留在 L0C，直到最后一个 k</translation>
    </message>
    <message>
        <source>equals A @ B</source>
        <translation>等于 A @ B</translation>
    </message>
    <message>
        <source>differs from A @ B in {} elements</source>
        <translation>有 {} 个元素与 A @ B 不同</translation>
    </message>
    <message>
        <source>the accumulator, += L0A @ L0B</source>
        <translation>累加器，+= L0A @ L0B</translation>
    </message>
    <message>
        <source>The tile of A is in column k = {0}, and that of C in column n = {1}. So B gives its tile [{0}, {1}].</source>
        <translation>A 的分形在第 k = {0} 列，C 的分形在第 n = {1} 列。所以要取 B 的分形 [{0}, {1}]。</translation>
    </message>
    <message>
        <source>The tile of B must be in the same column as that of C.</source>
        <translation>B 的分形必须与 C 的分形在同一列。</translation>
    </message>
    <message>
        <source>The tile of B must be as far down as that of A is to the right.</source>
        <translation>A 的分形在第几列，B 的分形就在第几行。</translation>
    </message>
    <message>
        <source>this fault cannot be shown in {}</source>
        <translation>这种错误无法在 {} 中演示</translation>
    </message>
    <message>
        <source>{} cannot tell {} values apart</source>
        <translation>{} 无法区分 {} 个不同的值</translation>
    </message>
    <message>
        <source>the shape {} hides this fault</source>
        <translation>形状 {} 会掩盖这种错误</translation>
    </message>
    <message>
        <source>The data was written with a C0 of {} and read with {}, so {} of the {} elements are wrong.</source>
        <translation>数据写入时 C0 是 {0}，读取时却用了 {1}，所以 {3} 个元素中有 {2} 个是错的。</translation>
    </message>
    <message>
        <source>The kernel looped over the whole blocks only, so the channels from {} on are zero.</source>
        <translation>核函数只遍历了完整的块，所以从通道 {} 起都是零。</translation>
    </message>
    <message>
        <source>Every element matches, but the {} cells of padding are not zero. That becomes a fault when the next kernel sums over a whole block.</source>
        <translation>所有元素都一致，但 {} 个填充单元不为零。一旦下一个核函数对整块求和，就会出错。</translation>
    </message>
    <message>
        <source>The data lies in {} and was read as if it were plain, so only {} of the {} elements stay in place.</source>
        <translation>数据按 {0} 存储，却被当成 ND 读取，所以 {2} 个元素中只有 {1} 个留在原位。</translation>
    </message>
    <message>
        <source>A lost tail leaves the first blocks right, and the last channels zero.</source>
        <translation>漏掉尾块时，前面的块正确，最后几个通道为零。</translation>
    </message>
    <message>
        <source>Dirty padding changes no element.</source>
        <translation>脏填充不会改变任何元素。</translation>
    </message>
    <message>
        <source>expected a whole number from {} to {}, found {}</source>
        <translation>应为 {} 到 {} 的整数，实际为 {}</translation>
    </message>
    <message>
        <source>this key is missing</source>
        <translation>缺少这个键</translation>
    </message>
    <message>
        <source>expected at least one axis, and no size of 0</source>
        <translation>至少应有一个轴，且大小都不为 0</translation>
    </message>
    <message>
        <source>expected {} sizes, found {}</source>
        <translation>应有 {} 个大小，实际为 {}</translation>
    </message>
    <message>
        <source>expected ROWS / COLUMNS, each with some of the axes {}, found {}</source>
        <translation>应为“行 / 列”，两边各取轴 {} 中的几个，实际为 {}</translation>
    </message>
    <message>
        <source>offset {}</source>
        <translation>偏移 {}</translation>
    </message>
    <message>
        <source>That cell holds the element {}.</source>
        <translation>那个单元存的是元素 {}。</translation>
    </message>
    <message>
        <source>That cell is padding.</source>
        <translation>那个单元是填充。</translation>
    </message>
    <message>
        <source>A hint: {}.</source>
        <translation>提示：{}。</translation>
    </message>
    <message>
        <source>it says {} for {}, but the scene gives {}</source>
        <translation>文中 {1} 写的是 {0}，而场景给出的是 {2}</translation>
    </message>
    <message>
        <source>expected keys and values in braces</source>
        <translation>应为花括号中的键和值</translation>
    </message>
    <message>
        <source>expected text in quotes</source>
        <translation>应为带引号的文本</translation>
    </message>
    <message>
        <source>expected at most {} bytes of text</source>
        <translation>文本最多 {} 字节</translation>
    </message>
    <message>
        <source>expected a list of at most {} entries</source>
        <translation>应为最多 {} 项的列表</translation>
    </message>
    <message>
        <source>the scene has no use for this key; it takes {}</source>
        <translation>这个场景用不到此键；可用的键有 {}</translation>
    </message>
    <message>
        <source>it is no lesson of Tilescope, which would have &quot;{}&quot;: {}</source>
        <translation>这不是 Tilescope 的课程文件，课程文件应含有 &quot;{}&quot;: {}</translation>
    </message>
    <message>
        <source>the lesson has format {}, and this Tilescope reads format {}</source>
        <translation>课程的格式版本是 {}，而此版本的 Tilescope 只能读取格式 {}</translation>
    </message>
    <message>
        <source>expected a list of 1 to {} steps</source>
        <translation>应为 1 到 {} 个步骤的列表</translation>
    </message>
    <message>
        <source>expected a lesson of at most 1 MiB</source>
        <translation>课程文件最大 1 MiB</translation>
    </message>
    <message>
        <source>Token {0} is in page table[{0} // {1}] = {2}, at slot {0} % {1} = {3}.</source>
        <translation>词元 {0} 在第 table[{0} // {1}] = {2} 页，槽位是 {0} % {1} = {3}。</translation>
    </message>
    <message>
        <source>Cache</source>
        <translation>缓存</translation>
    </message>
    <message>
        <source>Block table</source>
        <translation>块表</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>Its score is {:.2f}, and its weight {:.0f}%.</source>
        <translation>它的得分是 {:.2f}，权重是 {:.0f}%。</translation>
    </message>
    <message>
        <source>The page is right. The slot is {} % {}.</source>
        <translation>页找对了。槽位是 {} % {}。</translation>
    </message>
    <message>
        <source>Look up entry {} // {} of the block table: that is the page.</source>
        <translation>查块表的第 {} // {} 项，那就是页号。</translation>
    </message>
    <message>
        <source>Right. {}</source>
        <translation>正确。{}</translation>
    </message>
    <message>
        <source>Not yet. {}</source>
        <translation>还不对。{}</translation>
    </message>
    <message>
        <source>the tensor has no axis {}</source>
        <translation>张量没有轴 {}</translation>
    </message>
    <message>
        <source>this step needs at least {} along {}</source>
        <translation>这一步要求 {1} 至少为 {0}</translation>
    </message>
    <message>
        <source>the GIF could not be encoded</source>
        <translation>GIF 编码失败</translation>
    </message>
    <message>
        <source>Keys in order</source>
        <translation>按顺序排列的键</translation>
    </message>
    <message>
        <source>A wrong C0 mixes up the channels and the pixels of a feature map.</source>
        <translation>C0 用错时，特征图的通道和像素会混在一起。</translation>
    </message>
    <message>
        <source>A matrix in NZ that is read as ND shows one column of tiles after the other.</source>
        <translation>把 NZ 矩阵当成 ND 读取时，各列分形会一列接一列地出现。</translation>
    </message>
    <message>
        <source>Expected is actual padded to {}; undoing that {}.</source>
        <translation>标杆是实际值填充到 {} 的结果；将其还原{}。</translation>
    </message>
    <message>
        <source>Actual is expected padded to {}; undoing that {}.</source>
        <translation>实际值是标杆填充到 {} 的结果；将其还原{}。</translation>
    </message>
    <message>
        <source>removes the one mismatch</source>
        <translation>可消除唯一的一处不一致</translation>
    </message>
    <message>
        <source> That explains the one mismatch.</source>
        <translation>这解释了唯一的一处不一致。</translation>
    </message>
    <message>
        <source>The error is small and everywhere, but more than a few roundings make: rel_l2 is {}, {}. Look for a coarser type on the way, or for terms that a sum lacks.</source>
        <translation>误差较小且遍布各处，但大于几次舍入所能造成的：rel_l2 为 {}，{}。请检查中途是否用了精度更低的类型，或求和是否漏掉了若干项。</translation>
    </message>
    <message>
        <source>Actual&apos;s bits are those of {}, not of {}; reading them so {}.</source>
        <translation>实际数据的位模式属于 {}，而不是 {}；按前者读取后{}。</translation>
    </message>
    <message>
        <source>Actual is expected with 0 and {} exchanged, as when one mask marks what to hide and the other what to keep.</source>
        <translation>实际值是把标杆中的 0 和 {} 互换的结果，像是一个掩码标记要屏蔽的位置，另一个标记要保留的位置。</translation>
    </message>
</context>
<context>
    <name>Controls</name>
    <message>
        <source>… and %1 more</source>
        <translation>…另有 %1 条</translation>
    </message>
    <message>
        <source>Copy Table</source>
        <translation>复制表格</translation>
    </message>
    <message>
        <source>“Type”</source>
        <translation>“数据类型”</translation>
    </message>
    <message>
        <source>“Layout”</source>
        <translation>“排布格式”</translation>
    </message>
    <message>
        <source>“Axis order”</source>
        <translation>“轴顺序”</translation>
    </message>
    <message>
        <source>“Shape”</source>
        <translation>“形状”</translation>
    </message>
    <message>
        <source>“Skip bytes”</source>
        <translation>“跳过字节”</translation>
    </message>
    <message>
        <source>“Cast”</source>
        <translation>“类型转换”</translation>
    </message>
    <message>
        <source>the form above</source>
        <translation>上方的表单</translation>
    </message>
    <message>
        <source>“Diff › Use a Graph or a Name Map”</source>
        <translation>“比对 › 使用编译图或名称映射”</translation>
    </message>
    <message>
        <source>tilescope-cli convert --skip-unreadable</source>
        <translation>tilescope-cli convert --skip-unreadable</translation>
    </message>
    <message>
        <source>tilescope --allow-unmatched</source>
        <translation>tilescope --allow-unmatched</translation>
    </message>
</context>
<context>
    <name>ConvolutionText</name>
    <message>
        <source> and %1 more</source>
        <translation> 及另外 %1 个</translation>
    </message>
    <message>
        <source>Memory goes from %1 to %2, or %3 times as much.</source>
        <translation>内存从 %1 变为 %2，即 %3 倍。</translation>
    </message>
    <message>
        <source>Every input cell is read.</source>
        <translation>每个输入单元都会被读到。</translation>
    </message>
    <message>
        <source>Never read: %1.</source>
        <translation>从未读到：%1。</translation>
    </message>
    <message>
        <source>a copy of the input&apos;s [n%1 c%2 %3], one of %4</source>
        <translation>输入 [n%1 c%2 %3] 的副本，共 %4 份</translation>
    </message>
    <message>
        <source>the pad value, since [%1] is outside the image</source>
        <translation>填充值，因为 [%1] 在图像之外</translation>
    </message>
    <message>
        <source>zero, since channel %1 only fills its block</source>
        <translation>零，因为通道 %1 只用于补齐所在的块</translation>
    </message>
    <message>
        <source>row: the output [n%1 %2]   column: the tap [c%3 %4]</source>
        <translation>行：输出 [n%1 %2]   列：卷积核位置 [c%3 %4]</translation>
    </message>
    <message>
        <source>output·stride − pad + tap·dilation:   %1</source>
        <translation>输出·步长 − 填充 + 核内位置·膨胀系数：   %1</translation>
    </message>
    <message>
        <source>output [n%1 c%2 %3] = %4 = row %5 · filter %2 = %6   (%7 products; zeros left out)</source>
        <translation>输出 [n%1 c%2 %3] = %4 = 第 %5 行 · 卷积核 %2 = %6   （共 %7 个乘积，略去为零的项）</translation>
    </message>
</context>
<context>
    <name>Exporter</name>
    <message>
        <source>Exporting</source>
        <translation>正在导出</translation>
    </message>
    <message>
        <source>HDF5, with the layout (*.h5)</source>
        <translation>HDF5，含排布信息 (*.h5)</translation>
    </message>
    <message>
        <source>safetensors, with the layout (*.safetensors)</source>
        <translation>safetensors，含排布信息 (*.safetensors)</translation>
    </message>
    <message>
        <source>NumPy archive (*.npz)</source>
        <translation>NumPy 压缩包 (*.npz)</translation>
    </message>
    <message>
        <source>Folder of NumPy files (*)</source>
        <translation>存放 NumPy 文件的文件夹 (*)</translation>
    </message>
    <message>
        <source>NumPy (*.npy)</source>
        <translation>NumPy (*.npy)</translation>
    </message>
    <message>
        <source>Raw bytes (*.bin)</source>
        <translation>裸数据 (*.bin)</translation>
    </message>
    <message>
        <source>Text table (*.csv)</source>
        <translation>文本表格 (*.csv)</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Export Report</source>
        <translation>导出报告</translation>
    </message>
    <message>
        <source>HTML page (*.html)</source>
        <translation>HTML 页面 (*.html)</translation>
    </message>
    <message>
        <source>CSV table (*.csv)</source>
        <translation>CSV 表格 (*.csv)</translation>
    </message>
    <message>
        <source>An export is still running. Wait for it, or cancel it.</source>
        <translation>仍有导出任务在进行。请等它完成，或将其取消。</translation>
    </message>
    <message>
        <source>Wrote %1 on %2.</source>
        <translation>已在 %2 上写入 %1。</translation>
    </message>
    <message>
        <source>Wrote %1.</source>
        <translation>已写入 %1。</translation>
    </message>
    <message>
        <source>The connection was lost, so %1 may not have been written.</source>
        <translation>连接已断开，%1 可能没有写入。</translation>
    </message>
    <message>
        <source>Nothing was written. %1</source>
        <translation>未写入任何内容。%1</translation>
    </message>
</context>
<context>
    <name>Handout</name>
    <message>
        <source>Answer: %1</source>
        <translation>答案：%1</translation>
    </message>
</context>
<context>
    <name>Legend</name>
    <message>
        <source>(log)</source>
        <translation>（对数）</translation>
    </message>
    <message>
        <source>NaN</source>
        <translation>NaN</translation>
    </message>
    <message>
        <source>+Inf</source>
        <translation>+Inf</translation>
    </message>
    <message>
        <source>−Inf</source>
        <translation>−Inf</translation>
    </message>
    <message>
        <source>dirty padding</source>
        <translation>脏填充</translation>
    </message>
    <message>
        <source>above</source>
        <translation>高于范围</translation>
    </message>
    <message>
        <source>below</source>
        <translation>低于范围</translation>
    </message>
    <message>
        <source>mismatch</source>
        <translation>不一致</translation>
    </message>
    <message>
        <source>outlier</source>
        <translation>离群值</translation>
    </message>
    <message>
        <source>border</source>
        <translation>边界填充</translation>
    </message>
    <message>
        <source>padded channel</source>
        <translation>通道填充</translation>
    </message>
    <message>
        <source>padding</source>
        <translation>填充</translation>
    </message>
    <message>
        <source>pass</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>fail</source>
        <translation>未通过</translation>
    </message>
</context>
<context>
    <name>Lessons</name>
    <message>
        <source>Memory is a line</source>
        <translation>内存是一条线</translation>
    </message>
    <message>
        <source>NHWC holds the same image, but keeps the colours of each pixel together. A step to the next channel now moves [[1|stride C]] cell along the line, and a step to the next pixel moves [[3|stride W]]. Point at any cell to find it in all three pictures.</source>
        <translation>NHWC 存的是同一张图像，但把每个像素的各个颜色放在一起。现在换到下一个通道只需沿这条线走 [[1|stride C]] 个单元，换到下一个像素则要走 [[3|stride W]] 个。把鼠标指向任一单元，就能在三幅图中同时找到它。</translation>
    </message>
    <message>
        <source>A layout is only this: a rule that gives each element its place in the line. Press Play to watch the values travel from NCHW to NHWC. It is what np.transpose and then np.ascontiguousarray would do.</source>
        <translation>数据排布格式就是这么一回事：一条规则，给每个元素在这条线上定一个位置。点击“播放”，看数值如何从 NCHW 搬到 NHWC。这相当于先做 np.transpose，再做 np.ascontiguousarray。</translation>
    </message>
    <message>
        <source>Your turn. In the right picture, click where the marked element lands in NHWC. Its index is [[(0, 2, 1, 1)|mark]], in the order N, C, H, W.</source>
        <translation>轮到你了。请在右图中点击所标元素在 NHWC 中的位置。按 N、C、H、W 的顺序，它的索引是 [[(0, 2, 1, 1)|mark]]。</translation>
    </message>
    <message>
        <source>Why tiles</source>
        <translation>为什么要分形</translation>
    </message>
    <message>
        <source>So the matrix is cut into tiles, and each tile is stored in one piece. On the right the tiles follow one another from top to bottom, as they do in memory. The next row of a tile is now [[16|stride M]] cells on, and the chip fetches all [[512|tile bytes]] bytes at once.</source>
        <translation>于是把矩阵切成小块，每一块连续存放。右图中各块自上而下依次排列，与内存中的顺序相同。现在块内的下一行只在 [[16|stride M]] 个单元之后，芯片可以一次取走全部 [[512|tile bytes]] 字节。</translation>
    </message>
    <message>
        <source>A tile, or fractal, is always [[16|m0]] rows of [[32|row bytes]] bytes. Its width in elements is called C0: [[64|c0 int4]] for int4, [[32|c0]] for int8 as here, and [[16|c0 float16]] for float16. float32 fills the row with [[8|per row float32]], but also comes with a C0 of [[16|c0 float32]].</source>
        <translation>这样的小块叫作分形，它总是 [[16|m0]] 行、每行 [[32|row bytes]] 字节。以元素计的宽度称为 C0：int4 是 [[64|c0 int4]]，这里的 int8 是 [[32|c0]]，float16 是 [[16|c0 float16]]。float32 用 [[8|per row float32]] 个元素填满一行，但也有 C0 为 [[16|c0 float32]] 的情况。</translation>
    </message>
    <message>
        <source>This matrix has [[1×2|tiles]] tiles, and the right picture stacks them in memory order. Click where the element [[(3, 20)|mark]] lands. Find its tile first, and then its place inside.</source>
        <translation>这个矩阵有 [[1×2|tiles]] 个分形，右图按内存顺序把它们叠放起来。请点击元素 [[(3, 20)|mark]] 所在的位置。先找到它的分形，再找它在分形内的位置。</translation>
    </message>
    <message>
        <source>NC1HWC0</source>
        <translation>NC1HWC0</translation>
    </message>
    <message>
        <source>Next the channel axis is split in two, as reshape would do it. C1 says which block a channel is in, and C0 which place it has there. Press Play to see each block turn on its side.</source>
        <translation>接着像 reshape 那样把通道轴一分为二。C1 表示通道在哪一块，C0 表示它在块内的位置。点击“播放”，看每一块如何转置。</translation>
    </message>
    <message>
        <source>C0 has moved to the end, so one pixel&apos;s [[16|c0]] channels lie side by side and fill [[32|row bytes]] bytes. The shape in memory is [[1×2×2×3×16|storage]]. The [[72|padding]] hatched cells belong to no element.</source>
        <translation>C0 移到了最后，因此一个像素的 [[16|c0]] 个通道紧挨在一起，正好占 [[32|row bytes]] 字节。内存中的形状是 [[1×2×2×3×16|storage]]。带斜线的 [[72|padding]] 个单元不属于任何元素。</translation>
    </message>
    <message>
        <source>Click where the element [[(0, 18, 1, 0)|mark]] lands. Divide its channel by [[16|c0]]: the quotient is C1, and the remainder is C0.</source>
        <translation>请点击元素 [[(0, 18, 1, 0)|mark]] 所在的位置。用它的通道号除以 [[16|c0]]：商是 C1，余数是 C0。</translation>
    </message>
    <message>
        <source>FRACTAL_NZ</source>
        <translation>FRACTAL_NZ</translation>
    </message>
    <message>
        <source>Here the colours and the numbers are offsets, and the tiles are back in their places. Tiles run down the columns, as one draws an N, and the elements of a tile run along its rows, as one draws a Z. That is why the marked element lies [[512|offset]] cells after the first.</source>
        <translation>这里的颜色和数字都表示偏移，分形也回到了原位。分形之间按列排列，形如字母 N；分形内的元素按行排列，形如字母 Z，即“大N小z”。所以所标元素位于第一个元素之后 [[512|offset]] 个单元处。</translation>
    </message>
    <message>
        <source>The right picture has the tiles in memory order again. Click where the element [[(2, 19)|mark]] lands.</source>
        <translation>右图中的分形又按内存顺序排列了。请点击元素 [[(2, 19)|mark]] 所在的位置。</translation>
    </message>
    <message>
        <source>One matmul</source>
        <translation>一次矩阵乘</translation>
    </message>
    <message>
        <source>FRACTAL_Z</source>
        <translation>FRACTAL_Z</translation>
    </message>
    <message>
        <source>In FRACTAL_Z each row of a tile is one filter&apos;s weights for [[16|c0]] channels. The channel block and the place in the kernel merge into the first axis, so the shape in memory is [[8×2×16×16|storage]]. On the right, one whole row is one filter.</source>
        <translation>在 FRACTAL_Z 中，分形的每一行是一个卷积核在 [[16|c0]] 个通道上的权重。通道块和核内位置合并成第一个轴，因此内存中的形状是 [[8×2×16×16|storage]]。右图中完整的一行就是一个卷积核。</translation>
    </message>
    <message>
        <source>With [[4|groups]] groups, each filter sees only the [[4|size C]] channels of its own group. The groups share a tile by lying along its diagonal, and all else is padding. So one matrix product computes them all, and the zeros keep them apart.</source>
        <translation>分成 [[4|groups]] 组时，每个卷积核只用到本组的 [[4|size C]] 个通道。各组沿对角线排列，共用一个分形，其余位置都是填充。这样一次矩阵乘就能算完所有组，而那些零使各组互不干扰。</translation>
    </message>
    <message>
        <source>Click where the weight [[(9, 2, 0, 1)|mark]] lands; its index is in the order N, C, H, W. W picks the tile and N the row. The column is its channel, counted from where its group starts.</source>
        <translation>请点击权重 [[(9, 2, 0, 1)|mark]] 所在的位置，索引的顺序是 N、C、H、W。W 决定分形，N 决定行。列是它的通道号，从本组的起点算起。</translation>
    </message>
    <message>
        <source>Img2col</source>
        <translation>Img2col</translation>
    </message>
    <message>
        <source>This is a smaller img2col matrix, of [[25×48|shape]], and it is stored in NZ. On the right, each row of tiles is one place in the kernel. Click where the cell [[(18, 20)|mark]] lands.</source>
        <translation>这是一个较小的 img2col 矩阵，形状为 [[25×48|shape]]，按 NZ 存储。右图中每一行分形对应一个核内位置。请点击单元 [[(18, 20)|mark]] 所在的位置。</translation>
    </message>
    <message>
        <source>Find the bug</source>
        <translation>找出问题</translation>
    </message>
    <message>
        <source>A diff says that the element [[(0, 19, 1, 0)|mark]] is wrong, and you want to see its bytes. Click where it lands in NC1HWC0.</source>
        <translation>比对结果显示元素 [[(0, 19, 1, 0)|mark]] 有误，你想查看它的字节。请点击它在 NC1HWC0 中的位置。</translation>
    </message>
    <message>
        <source>This is a colour image of shape [[1×3×2×4|shape]], filled by np.arange. Memory has no axes, so the [[24|count]] values must lie in one line, shown at the bottom. NCHW, NumPy&apos;s own order, stores one whole colour plane after another.</source>
        <translation>这是一张形状为 [[1×3×2×4|shape]] 的彩色图像，数值由 np.arange 填入。内存没有轴，因此这 [[24|count]] 个值只能排成一条线，如底部所示。NCHW 是 NumPy 本来的顺序，它存完一整个颜色平面再存下一个。</translation>
    </message>
    <message>
        <source>Ascend is a chip for neural networks. Its Cube unit multiplies [[float16|dtype]] matrices in tiles of [[16×16|tile]], two tiles in one step. In NumPy&apos;s order each coloured tile is scattered along the line: each of its rows starts [[32|stride M]] cells after the one before.</source>
        <translation>昇腾是用于神经网络的芯片。它的矩阵计算单元（Cube）以 [[16×16|tile]] 的小块计算 [[float16|dtype]] 矩阵之积，每一步处理两块。按 NumPy 的顺序，每个彩色方块都散落在这条线上：它的每一行都比上一行晚 [[32|stride M]] 个单元开始。</translation>
    </message>
    <message>
        <source>Feature maps are tiled along their channels, in blocks of C0 = [[16|c0]]. Each row on the left is one of [[20|size C]] channels, so the number of blocks is [[2|tiles]]. The first thing is to pad the last block, which takes [[72|padding]] grey cells.</source>
        <translation>特征图沿通道切块，每块 C0 = [[16|c0]] 个通道。左图每一行是 [[20|size C]] 个通道中的一个，所以共有 [[2|tiles]] 块。第一步是补齐尾块，这需要 [[72|padding]] 个灰色单元。</translation>
    </message>
    <message>
        <source>The same rule holds at any size, here [[1×20×14×14|shape]]. The element [[(0, 17, 1, 2)|mark]] is stored at [[(0, 1, 1, 2, 1)|stored]]. That makes it cell [[3,393|offset]] of the line, or byte [[6,786|byte]] in [[float16|dtype]].</source>
        <translation>任何大小都适用同一条规则，这里是 [[1×20×14×14|shape]]。元素 [[(0, 17, 1, 2)|mark]] 存储在 [[(0, 1, 1, 2, 1)|stored]]。因此它在这条线上的偏移是 [[3,393|offset]] 个单元，按 [[float16|dtype]] 算就是 [[6,786|byte]] 字节。</translation>
    </message>
    <message>
        <source>A matrix is tiled along both of its axes. This one of [[20×28|shape]] is padded to whole tiles and split into [[2×2|tiles]] of them. Press Play, and watch the order in which the tiles leave.</source>
        <translation>矩阵沿两个轴都要切块。这个 [[20×28|shape]] 的矩阵先补齐到整数个分形，再切成 [[2×2|tiles]] 个。点击“播放”，留意各个分形出发的顺序。</translation>
    </message>
    <message>
        <source>On the right the tiles are in memory order, read as lines of text are. They start with the values [[0, 448, 16, 464|starts]]: first down the left column of tiles, then down the next one. The shape in memory is [[2×2×16×16|storage]].</source>
        <translation>右图中的分形按内存顺序排列，像读文字那样逐行读。它们分别以 [[0, 448, 16, 464|starts]] 开头：先沿左边一列分形向下，再沿下一列向下。内存中的形状是 [[2×2×16×16|storage]]。</translation>
    </message>
    <message>
        <source>The Cube unit computes C = A @ B tile by tile. Here M = [[8|size M]], K = [[8|size K]] and N = [[8|size N]], with toy tiles of [[4×4|tile]]. One tile of A and one of B come from global memory, through the L1 buffer, into L0A and L0B. Their product goes into L0C.</source>
        <translation>Cube 单元逐个分形地计算 C = A @ B。这里 M = [[8|size M]]、K = [[8|size K]]、N = [[8|size N]]，分形缩小为 [[4×4|tile]]。A 和 B 各有一个分形从全局内存经 L1 缓冲区搬入 L0A 和 L0B，它们的乘积进入 L0C。</translation>
    </message>
    <message>
        <source>The next k brings two more tiles, and their product is added to L0C. That is why it is called the accumulator. After the last k it is written to C. Press Play for all [[8|steps]] steps, or click any cell to see its sum.</source>
        <translation>下一个 k 再搬来两个分形，它们的乘积加到 L0C 上，所以 L0C 叫作累加器。最后一个 k 之后，它被写入 C。点击“播放”看完全部 [[8|steps]] 步，或点击任一单元查看它的算式。</translation>
    </message>
    <message>
        <source>The unit only takes whole tiles. With K = [[7|size K]], the padding in each row of A and each column of B is [[1|padding K]] long. It holds zeros, which add nothing to a sum. Padding along M and N only gives cells of L0C that are never written to C.</source>
        <translation>Cube 单元只接受完整的分形。当 K = [[7|size K]] 时，A 的每一行和 B 的每一列都要补 [[1|padding K]] 个填充单元。填充是零，不影响求和。沿 M 和 N 的填充只会在 L0C 中产生一些不写入 C 的单元。</translation>
    </message>
    <message>
        <source>Now nobody has cleared the padding, and it holds [[9|dirt]]. Along K it meets itself, so each sum is [[81|excess]] too large, and [[30|wrong]] elements of C are wrong. Dirt on one side alone would meet zeros and do no harm, unless it is NaN or infinite.</source>
        <translation>这次没有人清零填充，里面存的是 [[9|dirt]]。沿 K 方向，两边的填充彼此相乘，所以每个和都大了 [[81|excess]]，C 中有 [[30|wrong]] 个元素出错。如果只有一边是脏的，它乘的是零，不会有影响，除非它是 NaN 或无穷大。</translation>
    </message>
    <message>
        <source>Real tiles of [[float16|dtype]] are [[16×16|tile]]. With M = [[30|size M]], K = [[70|size K]] and N = [[40|size N]], A takes [[2×5|tiles A]] tiles, B [[5×3|tiles B]] and C [[2×3|tiles C]]. The product takes [[30|steps]] steps.</source>
        <translation>[[float16|dtype]] 的真实分形是 [[16×16|tile]]。当 M = [[30|size M]]、K = [[70|size K]]、N = [[40|size N]] 时，A 占 [[2×5|tiles A]] 个分形，B 占 [[5×3|tiles B]] 个，C 占 [[2×3|tiles C]] 个。整个乘法需要 [[30|steps]] 步。</translation>
    </message>
    <message>
        <source>Each buffer has its own layout, and here the colours follow memory. A lies in L0A as ZZ, with tiles and elements both along the rows. Ascend 950 takes NZ here.</source>
        <translation>每个缓冲区都有自己的排布格式，这里的颜色表示内存顺序。A 在 L0A 中按 ZZ 排列：分形之间和分形之内都按行排列。昇腾 950 在这里用的是 NZ。</translation>
    </message>
    <message>
        <source>B lies in L0B as ZN: tiles along the rows, but elements down the columns. So a column of B lies in one piece, ready to meet a row of A. These are also the bytes of the transpose of B in NZ.</source>
        <translation>B 在 L0B 中按 ZN 排列：分形之间按行排列，分形内的元素却按列排列。因此 B 的一列连续存放，正好与 A 的一行相乘。这些字节与 B 的转置按 NZ 排列时完全相同。</translation>
    </message>
    <message>
        <source>C leaves L0C in NZ, as [[2×3|tiles]] tiles. Huawei&apos;s manuals write the three layouts as Zz, Zn and Nz, or as zZ, nZ and zN. Either way, the capital letter is the order of the tiles.</source>
        <translation>C 以 NZ 格式离开 L0C，共 [[2×3|tiles]] 个分形。华为的手册把这三种格式写作 Zz、Zn 和 Nz，或 zZ、nZ 和 zN。无论哪种写法，大写字母都表示分形之间的顺序。</translation>
    </message>
    <message>
        <source>The marked tile of A is in L0A, and the sum in L0C belongs to the marked tile of C. Click the tile of B that must go into L0B.</source>
        <translation>A 中所标的分形已在 L0A 中，L0C 中的和属于 C 中所标的分形。请点击 B 中应当搬入 L0B 的分形。</translation>
    </message>
    <message>
        <source>A convolution&apos;s weights are one matrix of input channels C by filters N for each place in the kernel. This filter has the shape [[2×2×32×32|shape]] in HWCN. Each matrix is split into tiles of [[16×16|tile]]; press Play.</source>
        <translation>在卷积核的每个位置上，权重都是一个“输入通道 C × 卷积核个数 N”的矩阵。这个权重按 HWCN 排列，形状为 [[2×2×32×32|shape]]。每个矩阵都切成 [[16×16|tile]] 的分形；请点击“播放”。</translation>
    </message>
    <message>
        <source>The Cube unit only multiplies matrices, so a convolution has to become one. Each position of the [[3×3|kernel]] window is copied out, with all its channels, as one row. Press Play: the [[4|rows]] positions give a matrix of [[4×9|matrix]].</source>
        <translation>Cube 单元只会做矩阵乘，所以卷积必须变成矩阵乘。[[3×3|kernel]] 的窗口每到一个位置，就连同所有通道一起复制出来，成为一行。点击“播放”：[[4|rows]] 个位置得到一个 [[4×9|matrix]] 的矩阵。</translation>
    </message>
    <message>
        <source>Where windows overlap, cells are copied again and again. The marked one has [[4|copies]] places in the matrix. That is the price: [[16|count]] values become [[36|matrix cells]]. Point at other cells, and at a corner, to see their copies.</source>
        <translation>窗口重叠之处，单元会被反复复制。所标的单元在矩阵中出现 [[4|copies]] 次。这就是代价：[[16|count]] 个值变成了 [[36|matrix cells]] 个。把鼠标指向其他单元和角上的单元，看看它们的副本。</translation>
    </message>
    <message>
        <source>Each filter lists its weights in the order of the matrix&apos;s [[9|columns]] columns. So a row of the matrix times a row of the filter is one output value, as spelled out below. The product of the two matrices is the convolution.</source>
        <translation>每个卷积核的权重顺序与矩阵的 [[9|columns]] 列一致。因此矩阵的一行乘以权重的一行就是一个输出值，算式见下方。两个矩阵之积就是卷积的结果。</translation>
    </message>
    <message>
        <source>With [[2|groups]] groups, each filter sees only [[2|group channels]] of the channels. Its weights cover the columns of its own group, and the hatched rest is zero. The filter matrix becomes a block diagonal, and one product still computes all groups.</source>
        <translation>分成 [[2|groups]] 组时，每个卷积核只用到 [[2|group channels]] 个通道。它的权重只覆盖本组的列，其余带斜线的位置都是零。权重矩阵成为块对角矩阵，一次矩阵乘仍能算完所有组。</translation>
    </message>
    <message>
        <source>The chip never holds the whole matrix. Its load3d instruction reads the NC1HWC0 image from the L1 buffer and makes fractals of [[512|tile bytes]] bytes as they are needed. Each is one place in the kernel, for [[16|m0]] output positions and [[16|c0]] channels.</source>
        <translation>芯片从不保存整个矩阵。load3d 指令从 L1 缓冲区读取 NC1HWC0 图像，按需生成 [[512|tile bytes]] 字节的分形。每个分形对应一个核内位置、[[16|m0]] 个输出位置和 [[16|c0]] 个通道。</translation>
    </message>
    <message>
        <source>This is the Diff page, with a kernel&apos;s result beside the right one. The tensor is [[1×20×4×4|shape]], and should lie in [[NC1HWC0|layout]]. Study the pictures, and choose the bug below.</source>
        <translation>这是“比对”页面，核函数的结果和正确的结果并排显示。张量的形状是 [[1×20×4×4|shape]]，应按 [[NC1HWC0|layout]] 存储。请观察图形，并在下方选出问题所在。</translation>
    </message>
    <message>
        <source>Here is another kernel&apos;s result, of [[32×32|shape]] in [[FRACTAL_NZ|layout]]. Are the right values there at all? If they are, where have they gone?</source>
        <translation>这是另一个核函数的结果，形状为 [[32×32|shape]]，按 [[FRACTAL_NZ|layout]] 存储。正确的值还在吗？如果在，它们去了哪里？</translation>
    </message>
    <message>
        <source>This result is [[1×20×4×4|shape]] in [[NC1HWC0|layout]]. Do not trust the verdict alone. What is wrong?</source>
        <translation>这个结果的形状是 [[1×20×4×4|shape]]，按 [[NC1HWC0|layout]] 存储。不要只看结论。问题出在哪里？</translation>
    </message>
    <message>
        <source>This one is [[1×16×4×4|shape]] in [[NC1HWC0|layout]]. Point at a few wrong cells, and compare the two values. Which bug is it?</source>
        <translation>这一个的形状是 [[1×16×4×4|shape]]，按 [[NC1HWC0|layout]] 存储。把鼠标指向几个出错的单元，比较两边的值。是哪种问题？</translation>
    </message>
    <message>
        <source>This [[32×16|shape]] matrix was stored in NZ and read as ND, and there are [[0|wrong]] mismatches. With a single column of tiles, the two are the same bytes. So test a layout with a shape that is more than one tile wide, and not a multiple of the tile.</source>
        <translation>这个 [[32×16|shape]] 的矩阵按 NZ 存储，却被当成 ND 读取，不一致的元素是 [[0|wrong]] 个。只有一列分形时，两者的字节完全相同。所以测试排布格式时，形状的宽度要超过一个分形，而且不要是分形的整数倍。</translation>
    </message>
    <message>
        <source>Strides and swizzles</source>
        <translation>步长与 swizzle</translation>
    </message>
    <message>
        <source>The simplest rule for a layout is a sum: each index times its stride. Here a step down moves [[8|stride M]] cells, and a step right moves [[1|stride N]]. So the element [[(2, 3)|mark]] lies at offset [[19|offset]]. Kernel libraries write this as [[(8,8):(8,1)|layout]].</source>
        <translation>最简单的排布规则是求和：每个索引乘以它的步长。这里向下一步走 [[8|stride M]] 个单元，向右一步走 [[1|stride N]] 个。所以元素 [[(2, 3)|mark]] 的偏移是 [[19|offset]]。核函数库把它写作 [[(8,8):(8,1)|layout]]。</translation>
    </message>
    <message>
        <source>Swap the strides, and the columns lie in one piece. Press Play: the element [[(2, 3)|mark]] now goes to offset [[26|offset]]. NumPy&apos;s x.T makes use of this. It moves no value, and only swaps the strides.</source>
        <translation>交换两个步长，每一列就连续存放了。点击“播放”：元素 [[(2, 3)|mark]] 现在去往偏移 [[26|offset]]。NumPy 的 x.T 正是利用了这一点：它不搬动任何数值，只交换步长。</translation>
    </message>
    <message>
        <source>Fast memory on a chip is split into banks, and each bank gives one word at a time. This toy has [[8|banks]] banks of [[4|bank bytes]] bytes, shown by colour and number. A row is read in [[1|conflicts N]] turn. A column lies in a single bank, so it takes [[8|conflicts M]].</source>
        <translation>片上高速内存分成若干存储体，每个存储体一次只能给出一个字。这个小例子有 [[8|banks]] 个存储体，每个宽 [[4|bank bytes]] 字节，用颜色和数字标出。读一行只要 [[1|conflicts N]] 轮。一列全在同一个存储体中，所以要 [[8|conflicts M]] 轮。</translation>
    </message>
    <message>
        <source>One cure is a gap after each row. With a stride of [[9|stride M]], each row starts one bank further on, and a column is read in [[1|conflicts M]] turn. The price is [[8|padding]] cells of padding.</source>
        <translation>一种办法是在每行之后留一个空位。步长为 [[9|stride M]] 时，每一行都从下一个存储体开始，读一列只要 [[1|conflicts M]] 轮。代价是 [[8|padding]] 个填充单元。</translation>
    </message>
    <message>
        <source>A swizzle needs no gap. It flips the low bits of the offset by its high bits, so each row is shuffled in its own way. The element [[(2, 3)|mark]] moves to offset [[17|offset]]. A row and a column are both read in [[1|conflicts M]] turn.</source>
        <translation>swizzle 不需要空位。它用偏移的高位翻转低位，于是每一行都按各自的方式打乱。元素 [[(2, 3)|mark]] 移到了偏移 [[17|offset]]。读一行和读一列都只要 [[1|conflicts M]] 轮。</translation>
    </message>
    <message>
        <source>Click where the element [[(5, 6)|mark]] lands under this swizzle. It stays in its row. Its new column is the XOR of its row and its column.</source>
        <translation>请点击元素 [[(5, 6)|mark]] 在这种 swizzle 下的位置。它留在原来的行中，新的列号是行号与列号的异或。</translation>
    </message>
    <message>
        <source>Paged attention</source>
        <translation>分页注意力</translation>
    </message>
    <message>
        <source>To choose its next token, a language model compares a query with the key of each of the [[10|tokens]] tokens so far. Each dot product is a score, and softmax turns the scores into the weights on the right. The keys are kept in a cache, so that each is computed only once.</source>
        <translation>为了选出下一个词元，语言模型把查询与此前 [[10|tokens]] 个词元的键逐一比较。每个点积是一个得分，softmax 把得分变成右边的权重。键保存在缓存中，所以每个键只需计算一次。</translation>
    </message>
    <message>
        <source>Nobody knows how long an answer will get, so the cache is handed out in pages of [[4|page size]] tokens. This request has the pages [[4, 3, 1|table]], which its block table lists in order. The hatched cells are free, or belong to other requests.</source>
        <translation>谁也不知道回答会有多长，所以缓存按页分配，每页 [[4|page size]] 个词元。这个请求占用的页是 [[4, 3, 1|table]]，按顺序记在它的块表中。带斜线的单元是空闲的，或属于其他请求。</translation>
    </message>
    <message>
        <source>The attention kernel looks up each token as it reads. Token [[9|mark]] lies in page [[1|page]], at slot [[1|slot]]. Press Play to follow all tokens, or click a row. The values of attention are paged with the same table.</source>
        <translation>注意力核函数边读边查每个词元的位置。词元 [[9|mark]] 在第 [[1|page]] 页的槽位 [[1|slot]]。点击“播放”查看所有词元，或点击某一行。注意力的值也用同一张块表分页。</translation>
    </message>
    <message>
        <source>The last page has [[2|unused]] slots to spare, and they still hold the keys of an old request. This kernel forgets the length and reads whole pages. The green keys then take [[14%|leak]] of the weight, and all the other weights shrink.</source>
        <translation>最后一页还空着 [[2|unused]] 个槽位，里面仍是旧请求的键。这个核函数忘了长度，把整页都读了进来。于是绿色的键分走了 [[14%|leak]] 的权重，其他权重都变小了。</translation>
    </message>
    <message>
        <source>Here is another request, with its own block table. Click the row of the cache that holds the key of token [[5|mark]].</source>
        <translation>这是另一个请求，它有自己的块表。请点击缓存中存放词元 [[5|mark]] 的键的那一行。</translation>
    </message>
    <message>
        <source>Sandbox</source>
        <translation>沙盒</translation>
    </message>
    <message>
        <source>Make a tensor of your own with the fields below. Pick any layout, or type a pattern such as  m (n n0) -&gt; n m n0, n0=4  or strides such as  Sw&lt;3,0,3&gt; o (8,8):(8,1). Then press Play. Here [[1×6×2×3|shape]] is stored as [[1×2×2×3×4|storage]], with [[12|padding]] cells of padding.</source>
        <translation>用下方的输入框创建自己的张量。可以选择任一排布格式，也可以输入模式，如  m (n n0) -&gt; n m n0, n0=4，或步长，如  Sw&lt;3,0,3&gt; o (8,8):(8,1)。然后点击“播放”。这里 [[1×6×2×3|shape]] 存储为 [[1×2×2×3×4|storage]]，其中有 [[12|padding]] 个填充单元。</translation>
    </message>
</context>
<context>
    <name>Publisher</name>
    <message>
        <source>Nothing was written. %1</source>
        <translation>未写入任何内容。%1</translation>
    </message>
    <message>
        <source>Another export is still running.</source>
        <translation>另一项导出仍在进行。</translation>
    </message>
    <message>
        <source>The name must end in %1.</source>
        <translation>文件名必须以 %1 结尾。</translation>
    </message>
    <message>
        <source> or </source>
        <translation> 或 </translation>
    </message>
    <message>
        <source>Wrote %1.</source>
        <translation>已写入 %1。</translation>
    </message>
    <message>
        <source>A picture has too many cells for vectors, so it is a bitmap. Zoom in to at most %1 cells to avoid that.</source>
        <translation>有一幅图的单元太多，无法绘成矢量，已改用位图。放大到不超过 %1 个单元即可避免。</translation>
    </message>
    <message>
        <source>It has only the first %1 of %2 steps.</source>
        <translation>只包含 %2 步中的前 %1 步。</translation>
    </message>
    <message>
        <source>Writing %1…</source>
        <translation>正在写入 %1…</translation>
    </message>
</context>
<context>
    <name>Readout</name>
    <message>
        <source>as a packed scale: %1, offset %2, %3</source>
        <translation>按打包的量化参数：scale %1，offset %2，%3</translation>
    </message>
    <message>
        <source>signed</source>
        <translation>有符号</translation>
    </message>
    <message>
        <source>unsigned</source>
        <translation>无符号</translation>
    </message>
    <message>
        <source>byte %1</source>
        <translation>字节 %1</translation>
    </message>
    <message>
        <source>, high nibble</source>
        <translation>，高 4 位</translation>
    </message>
    <message>
        <source>, low nibble</source>
        <translation>，低 4 位</translation>
    </message>
    <message>
        <source> (file %1)</source>
        <translation>（文件中 %1）</translation>
    </message>
    <message>
        <source>stored at %1</source>
        <translation>存储于 %1</translation>
    </message>
    <message>
        <source>offset %1</source>
        <translation>偏移 %1</translation>
    </message>
    <message>
        <source>matches</source>
        <translation>一致</translation>
    </message>
    <message>
        <source>MISMATCH</source>
        <translation>不一致</translation>
    </message>
    <message>
        <source>%1: off by %2, tolerance %3</source>
        <translation>%1：相差 %2，容差 %3</translation>
    </message>
    <message>
        <source>as %1: %2</source>
        <translation>转为 %1：%2</translation>
    </message>
    <message>
        <source>dirty padding = %1</source>
        <translation>脏填充 = %1</translation>
    </message>
    <message>
        <source>padding, all bits zero</source>
        <translation>填充，所有位均为零</translation>
    </message>
    <message>
        <source>as a float32 scale: %1</source>
        <translation>作为 float32 缩放系数：%1</translation>
    </message>
    <message>
        <source>computed, so it lies in no file</source>
        <translation>由计算得到，不在任何文件中</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::AttributeForm</name>
    <message>
        <source>for all of this type</source>
        <translation>用于此类型的所有算子</translation>
    </message>
    <message>
        <source>Whether an attribute that you type is for every operator of this type, or for this one alone</source>
        <translation>所输入的属性是用于此类型的每个算子，还是只用于这一个</translation>
    </message>
    <message>
        <source>%1; it has no default</source>
        <translation>%1；没有默认值</translation>
    </message>
    <message>
        <source>%1, found</source>
        <translation>%1（搜索所得）</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::AxisBars</name>
    <message>
        <source>Mismatches</source>
        <translation>不一致</translation>
    </message>
    <message>
        <source>by axis</source>
        <translation>按轴分布</translation>
    </message>
    <message>
        <source>%1: only %2</source>
        <translation>%1：仅 %2</translation>
    </message>
    <message>
        <source>%1 = %2: %3 mismatches. Click to go to the first.</source>
        <translation>%1 = %2：%3 处不一致。点击可转到第一处。</translation>
    </message>
    <message>
        <source>%1: within %2</source>
        <translation>%1：在 %2 之内</translation>
    </message>
    <message>
        <source>%1: 90% in %2</source>
        <translation>%1：90% 在 %2</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::CallPanel</name>
    <message>
        <source>Operand</source>
        <translation>操作数</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>Max</source>
        <translation>最大值</translation>
    </message>
    <message>
        <source>Min</source>
        <translation>最小值</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>均值</translation>
    </message>
    <message>
        <source>Norm</source>
        <translation>范数</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>误差</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Comes from</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>fail</source>
        <translation>未通过</translation>
    </message>
    <message>
        <source>Click to go to this call</source>
        <translation>点击跳转到此调用</translation>
    </message>
    <message>
        <source>Its output is what its own inputs give.</source>
        <translation>它的输出与由其自身输入算出的结果相符。</translation>
    </message>
    <message>
        <source>The golden has no such call.</source>
        <translation>标杆中没有此调用。</translation>
    </message>
    <message>
        <source>Only the golden has this call.</source>
        <translation>只有标杆中有此调用。</translation>
    </message>
    <message>
        <source>Arguments: %1</source>
        <translation>参数：%1</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>msprobe has dumped the calls inside this module, but not the module itself.</source>
        <translation>msprobe dump 了此模块内部的调用，但没有 dump 模块本身。</translation>
    </message>
    <message>
        <source>msprobe has saved only the statistics of this call, shown as actual / golden. To see its values, dump both runs again with this config.json:</source>
        <translation>msprobe 只保存了此调用的统计量，显示为“实际 / 标杆”。要查看数值，请用以下 config.json 重新 dump 两次运行：</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::ColourPanel</name>
    <message>
        <source>Auto</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Ocean</source>
        <translation>海洋</translation>
    </message>
    <message>
        <source>Ember</source>
        <translation>余烬</translation>
    </message>
    <message>
        <source>Grey</source>
        <translation>灰度</translation>
    </message>
    <message>
        <source>Diverging</source>
        <translation>双向</translation>
    </message>
    <message>
        <source>Min – max</source>
        <translation>最小–最大</translation>
    </message>
    <message>
        <source>1 – 99 %</source>
        <translation>1 – 99 %</translation>
    </message>
    <message>
        <source>Fixed</source>
        <translation>固定</translation>
    </message>
    <message>
        <source>Log scale</source>
        <translation>对数刻度</translation>
    </message>
    <message>
        <source>Lock range</source>
        <translation>锁定范围</translation>
    </message>
    <message>
        <source>The histogram is of a sample.</source>
        <translation>直方图来自抽样。</translation>
    </message>
    <message>
        <source>Symmetric logarithm: linear near zero (S)</source>
        <translation>对称对数：在零附近为线性 (S)</translation>
    </message>
    <message>
        <source>Keep this range for other tensors (K)</source>
        <translation>对其他张量也使用此范围 (K)</translation>
    </message>
    <message>
        <source>Colour map (C). Auto diverges about zero for signed data.</source>
        <translation>配色 (C)。对有正有负的数据，“自动”会以零为中心双向着色。</translation>
    </message>
    <message>
        <source>Low end of the colour range</source>
        <translation>颜色范围的下限</translation>
    </message>
    <message>
        <source>High end of the colour range</source>
        <translation>颜色范围的上限</translation>
    </message>
    <message>
        <source>Expected a number such as -0.5 or 1e-3.</source>
        <translation>应为数字，例如 -0.5 或 1e-3。</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::ConnectDialog</name>
    <message>
        <source>For a container, type a command such as: ssh npu7 docker exec -i box</source>
        <translation>如在容器中，请输入命令，例如：ssh npu7 docker exec -i box</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>The server, as ssh knows it</source>
        <translation>服务器（ssh 使用的名称）</translation>
    </message>
    <message>
        <source>The program there, if it is not on the PATH</source>
        <translation>服务器上的程序（不在 PATH 中时填写）</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::ConvolutionView</name>
    <message>
        <source>tile padding: it only fills the last fractal</source>
        <translation>分形填充：只用于补齐最后一个分形</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Matrix</source>
        <translation>矩阵</translation>
    </message>
    <message>
        <source>M %1 × K %2</source>
        <translation>M %1 × K %2</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>N %1 × K %2</source>
        <translation>N %1 × K %2</translation>
    </message>
    <message>
        <source>input [n%1 c%2 %3]</source>
        <translation>输入 [n%1 c%2 %3]</translation>
    </message>
    <message>
        <source>%1 is never read</source>
        <translation>%1 从未被读到</translation>
    </message>
    <message>
        <source>%1 has copies in the matrix: %2</source>
        <translation>%1 在矩阵中有 %2 份副本</translation>
    </message>
    <message>
        <source>by window</source>
        <translation>按窗口</translation>
    </message>
    <message>
        <source>by fractal</source>
        <translation>按分形</translation>
    </message>
    <message>
        <source>by load3d call</source>
        <translation>按 load3d 调用</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::DiffBar</name>
    <message>
        <source>Signed</source>
        <translation>带符号误差</translation>
    </message>
    <message>
        <source>Absolute</source>
        <translation>绝对误差</translation>
    </message>
    <message>
        <source>Relative</source>
        <translation>相对误差</translation>
    </message>
    <message>
        <source>Last place</source>
        <translation>ULP 误差</translation>
    </message>
    <message>
        <source>Pass / fail</source>
        <translation>通过 / 未通过</translation>
    </message>
    <message>
        <source>a − b, |a − b|, |a − b| / |b|, |a − b| in units of the last place, or the verdict (D)</source>
        <translation>a − b、|a − b|、|a − b| / |b|、以末位单位（ULP）计的 |a − b|，或比对结论 (D)</translation>
    </message>
    <message>
        <source>Previous mismatch (P)</source>
        <translation>上一处不一致 (P)</translation>
    </message>
    <message>
        <source>Next mismatch (N)</source>
        <translation>下一处不一致 (N)</translation>
    </message>
    <message>
        <source>Worst</source>
        <translation>最大误差</translation>
    </message>
    <message>
        <source>The worst element (W)</source>
        <translation>误差最大的元素 (W)</translation>
    </message>
    <message>
        <source>Allow</source>
        <translation>允许比例</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差异</translation>
    </message>
    <message>
        <source>Mismatches</source>
        <translation>不一致</translation>
    </message>
    <message>
        <source>NaN or infinite: %1.</source>
        <translation>NaN 或 Inf：%1 个。</translation>
    </message>
    <message>
        <source>The error is %1% of the signal.</source>
        <translation>误差为信号的 %1%。</translation>
    </message>
    <message>
        <source>Elsewhere the error is %1% of the signal.</source>
        <translation>其余位置的误差为信号的 %1%。</translation>
    </message>
    <message>
        <source>All match from atol %1.</source>
        <translation>atol 达到 %1 时全部一致。</translation>
    </message>
    <message>
        <source>The shapes do not line up</source>
        <translation>形状对不上</translation>
    </message>
    <message>
        <source>About as close as the baseline</source>
        <translation>与基线的精度相当</translation>
    </message>
    <message>
        <source>Further off than the baseline allows</source>
        <translation>误差超出基线允许的范围</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::DiffPage</name>
    <message>
        <source>Opening</source>
        <translation>正在打开</translation>
    </message>
    <message>
        <source>Comparing</source>
        <translation>正在比对</translation>
    </message>
    <message>
        <source>Looking for a mismatch</source>
        <translation>正在查找不一致</translation>
    </message>
    <message>
        <source>Comparing…</source>
        <translation>正在比对…</translation>
    </message>
    <message>
        <source>Actual</source>
        <translation>实际</translation>
    </message>
    <message>
        <source>Expected</source>
        <translation>标杆</translation>
    </message>
    <message>
        <source>There is nothing to compare %1 with yet.

Open its golden with Diff › Compare With…, or select the golden in the list and press E. Without a golden, press V to check a dump against its own inputs.</source>
        <translation>还没有可与 %1 比对的数据。

请通过“比对 › 选择标杆…”打开它的标杆，或在列表中选中标杆后按 E。没有标杆时，按 V 可用 dump 文件自身的输入来校验它。</translation>
    </message>
    <message>
        <source>Not checked: %1</source>
        <translation>未校验：%1</translation>
    </message>
    <message>
        <source>No verdict. %1</source>
        <translation>没有结论。%1</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差异</translation>
    </message>
    <message>
        <source>actual</source>
        <translation>实际</translation>
    </message>
    <message>
        <source>expected</source>
        <translation>标杆</translation>
    </message>
    <message>
        <source>With the mistake</source>
        <translation>带此错误的参考值</translation>
    </message>
    <message>
        <source>Baseline&apos;s difference</source>
        <translation>基线的差异</translation>
    </message>
    <message>
        <source>recomputed from the inputs</source>
        <translation>由输入重新算出</translation>
    </message>
    <message>
        <source>each row sorted</source>
        <translation>每行已排序</translation>
    </message>
    <message>
        <source>the sum over all ranks</source>
        <translation>所有 rank 之和</translation>
    </message>
    <message>
        <source>this rank&apos;s part of the golden</source>
        <translation>标杆中属于此 rank 的部分</translation>
    </message>
    <message>
        <source>There is no mismatch.</source>
        <translation>没有不一致之处。</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::ErrorPlot</name>
    <message>
        <source>Error by call</source>
        <translation>各调用的误差</translation>
    </message>
    <message>
        <source>Error by call and layer</source>
        <translation>各调用及各层的误差</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::FactTable</name>
    <message>
        <source>elements</source>
        <translation>元素数</translation>
    </message>
    <message>
        <source>min</source>
        <translation>最小值</translation>
    </message>
    <message>
        <source>max</source>
        <translation>最大值</translation>
    </message>
    <message>
        <source>mean</source>
        <translation>均值</translation>
    </message>
    <message>
        <source>std</source>
        <translation>标准差</translation>
    </message>
    <message>
        <source>zeros</source>
        <translation>零值</translation>
    </message>
    <message>
        <source>NaN</source>
        <translation>NaN</translation>
    </message>
    <message>
        <source>infinite</source>
        <translation>Inf</translation>
    </message>
    <message>
        <source>padding</source>
        <translation>填充</translation>
    </message>
    <message>
        <source>dirty padding</source>
        <translation>脏填充</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::FaultStage</name>
    <message>
        <source>Wrong C0</source>
        <translation>C0 用错</translation>
    </message>
    <message>
        <source>Lost Tail Block</source>
        <translation>漏掉尾块</translation>
    </message>
    <message>
        <source>Dirty Padding</source>
        <translation>脏填充</translation>
    </message>
    <message>
        <source>Tiles Read as ND</source>
        <translation>分形被当成 ND</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::FindingsBar</name>
    <message>
        <source>NaN or Inf</source>
        <translation>NaN 或 Inf</translation>
    </message>
    <message>
        <source>Saturated</source>
        <translation>饱和</translation>
    </message>
    <message>
        <source>Scale</source>
        <translation>倍数</translation>
    </message>
    <message>
        <source>Bias</source>
        <translation>偏置</translation>
    </message>
    <message>
        <source>Transposed</source>
        <translation>转置</translation>
    </message>
    <message>
        <source>Wrong layout</source>
        <translation>排布格式错误</translation>
    </message>
    <message>
        <source>Tail block</source>
        <translation>尾块</translation>
    </message>
    <message>
        <source>Tile</source>
        <translation>分形</translation>
    </message>
    <message>
        <source>Slice</source>
        <translation>切片</translation>
    </message>
    <message>
        <source>Periodic</source>
        <translation>周期性</translation>
    </message>
    <message>
        <source>Noise</source>
        <translation>噪声</translation>
    </message>
    <message>
        <source>Unrelated</source>
        <translation>不相关</translation>
    </message>
    <message>
        <source>Overflow</source>
        <translation>溢出</translation>
    </message>
    <message>
        <source>Dirty padding</source>
        <translation>脏填充</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>显示</translation>
    </message>
    <message>
        <source>Go to where it shows</source>
        <translation>转到能看出该问题的位置</translation>
    </message>
    <message>
        <source>Mistake</source>
        <translation>常见错误</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>矩形区域</translation>
    </message>
    <message>
        <source>Part</source>
        <translation>部分</translation>
    </message>
    <message>
        <source>Rearranged</source>
        <translation>重排</translation>
    </message>
    <message>
        <source>Shifted</source>
        <translation>平移</translation>
    </message>
    <message>
        <source>Permuted</source>
        <translation>顺序错乱</translation>
    </message>
    <message>
        <source>Wrong stride</source>
        <translation>步长错误</translation>
    </message>
    <message>
        <source>Clamped</source>
        <translation>截断</translation>
    </message>
    <message>
        <source>Constant</source>
        <translation>常数</translation>
    </message>
    <message>
        <source>Repeated</source>
        <translation>重复</translation>
    </message>
    <message>
        <source>Scale and bias</source>
        <translation>缩放与偏置</translation>
    </message>
    <message>
        <source>Rotated</source>
        <translation>旋转</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>整数步差</translation>
    </message>
    <message>
        <source>Same members</source>
        <translation>成员相同</translation>
    </message>
    <message>
        <source>Clue</source>
        <translation>线索</translation>
    </message>
    <message>
        <source>View actual as %1</source>
        <translation>以 %1 查看实际值</translation>
    </message>
    <message>
        <source>View expected as %1</source>
        <translation>以 %1 查看标杆</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>Wrong type</source>
        <translation>数据类型错误</translation>
    </message>
    <message>
        <source>Read the actual side in that way</source>
        <translation>按该方式读取实际数据</translation>
    </message>
    <message>
        <source>Inverted</source>
        <translation>取反</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::FormatPicker</name>
    <message>
        <source>Pick one, or type a pattern such as  m (n n0) -&gt; n m n0, n0=16  or strides such as  (300,520):(528,1)</source>
        <translation>选择一项，或输入模式，如  m (n n0) -&gt; n m n0, n0=16  或步幅，如  (300,520):(528,1)</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::GeometryPanel</name>
    <message>
        <source>As given</source>
        <translation>手动指定</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>卷积核</translation>
    </message>
    <message>
        <source>Stride</source>
        <translation>步长</translation>
    </message>
    <message>
        <source>Dilation</source>
        <translation>膨胀系数</translation>
    </message>
    <message>
        <source>Pad before</source>
        <translation>前侧填充</translation>
    </message>
    <message>
        <source>Pad after</source>
        <translation>后侧填充</translation>
    </message>
    <message>
        <source>Pad mode</source>
        <translation>填充模式</translation>
    </message>
    <message>
        <source>Pad value</source>
        <translation>填充值</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列顺序</translation>
    </message>
    <message>
        <source>Expected a number.</source>
        <translation>应为数字。</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::GuessPanel</name>
    <message>
        <source>Guessing</source>
        <translation>正在推测</translation>
    </message>
    <message>
        <source>The file does not record its axis order. These fit its size.</source>
        <translation>文件未记录轴顺序。以下顺序与其大小相符。</translation>
    </message>
    <message>
        <source>Readings that fit, by their match with the expected tensor.</source>
        <translation>可行的读法，按与标杆的吻合程度排序。</translation>
    </message>
    <message>
        <source>Readings that fit. The first few fit equally well; a shape would tell more.</source>
        <translation>可行的读法。前几种同样合理；给出形状可以进一步区分。</translation>
    </message>
    <message>
        <source>Readings that fit, the most plausible first.</source>
        <translation>可行的读法，最合理的排在最前。</translation>
    </message>
    <message>
        <source>Each is a guess: click one to see it.</source>
        <translation>这些都是推测：点击即可查看。</translation>
    </message>
    <message>
        <source>What you see is a guess.</source>
        <translation>当前显示的是一种推测。</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::Heatmap</name>
    <message>
        <source>The tensor is empty: its shape is %1.</source>
        <translation>张量为空：其形状为 %1。</translation>
    </message>
    <message>
        <source>added to %1</source>
        <translation>加到 %1 上</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::HistogramPlot</name>
    <message>
        <source>Drag either end of the colour range; double-click to reset it.</source>
        <translation>拖动颜色范围的任一端；双击可重置。</translation>
    </message>
    <message>
        <source>counts on a log scale</source>
        <translation>计数为对数刻度</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::Img2colPage</name>
    <message>
        <source>The selected tensor</source>
        <translation>所选张量</translation>
    </message>
    <message>
        <source>Built-in image</source>
        <translation>内置图像</translation>
    </message>
    <message>
        <source>Built-in volume</source>
        <translation>内置三维数据</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Built-in</source>
        <translation>内置</translation>
    </message>
    <message>
        <source>Export Matrix…</source>
        <translation>导出矩阵…</translation>
    </message>
    <message>
        <source>Write it as FRACTAL_NZ (Ctrl+E)</source>
        <translation>写为 FRACTAL_NZ (Ctrl+E)</translation>
    </message>
    <message>
        <source>Opening</source>
        <translation>正在打开</translation>
    </message>
    <message>
        <source>%1, kernel %2, stride %3</source>
        <translation>%1，卷积核 %2，步长 %3</translation>
    </message>
    <message>
        <source>After the built-in ones come the 19 ResNet-50 shapes of MindSpore&apos;s CusImg2Col, with made-up values.</source>
        <translation>内置项之后是 MindSpore 的 CusImg2Col 所支持的 19 种 ResNet-50 形状，数值为虚构。</translation>
    </message>
    <message>
        <source>Show the matrix as stored</source>
        <translation>按存储方式显示矩阵</translation>
    </message>
    <message>
        <source>Input or preset</source>
        <translation>输入或预设</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>This is the built-in image. %1</source>
        <translation>当前显示的是内置图像。%1</translation>
    </message>
    <message>
        <source>Built-in tiny image</source>
        <translation>内置小图像</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>分组数</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::InspectPage</name>
    <message>
        <source>Colour by origin</source>
        <translation>按来源位置着色</translation>
    </message>
    <message>
        <source>Opening</source>
        <translation>正在打开</translation>
    </message>
    <message>
        <source>Reading all values</source>
        <translation>正在读取全部数值</translation>
    </message>
    <message>
        <source>Paint each cell by its logical index, which shows the layout without any data (O)</source>
        <translation>按逻辑索引给每个单元着色，不看数据也能看出排布 (O)</translation>
    </message>
    <message>
        <source>There are no statistics. %1</source>
        <translation>没有统计结果。%1</translation>
    </message>
    <message>
        <source>Moduli</source>
        <translation>模</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>源</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>source</source>
        <translation>源&#x3000;</translation>
    </message>
    <message>
        <source>target</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>View</source>
        <translation>视图</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::JobHub</name>
    <message>
        <source>Cancelled.</source>
        <translation>已取消。</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::KernelBar</name>
    <message>
        <source>in rounds</source>
        <translation>轮流分配</translation>
    </message>
    <message>
        <source>in blocks</source>
        <translation>连续分配</translation>
    </message>
    <message>
        <source>The size of the kernel&apos;s tiles on the last axes</source>
        <translation>算子在最后几个轴上的分块大小</translation>
    </message>
    <message>
        <source>In rounds, tile n goes to core n % cores. In blocks, each core takes a run of tiles.</source>
        <translation>轮流分配时，分块 n 归核 n % 核数；连续分配时，每个核处理一段连续的分块。</translation>
    </message>
    <message>
        <source>Kernel&apos;s tile</source>
        <translation>算子分块</translation>
    </message>
    <message>
        <source>Cores</source>
        <translation>核数</translation>
    </message>
    <message>
        <source>Baseline…</source>
        <translation>基线…</translation>
    </message>
    <message>
        <source>Judge actual by the error of a known good kernel</source>
        <translation>以已知正确的算子的误差来判定实际值</translation>
    </message>
    <message>
        <source>Do without tiles and baseline</source>
        <translation>不再使用分块和基线</translation>
    </message>
    <message>
        <source>Open the Result of a Known Good Kernel</source>
        <translation>打开已知正确的算子的结果</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::KeyBar</name>
    <message>
        <source>Reset</source>
        <translation>重置</translation>
    </message>
    <message>
        <source>Go back to the lesson&apos;s own example</source>
        <translation>恢复课程自带的例子</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>数据类型</translation>
    </message>
    <message>
        <source>Fill</source>
        <translation>取值</translation>
    </message>
    <message>
        <source>Zeros</source>
        <translation>全零</translation>
    </message>
    <message>
        <source>Ones</source>
        <translation>全一</translation>
    </message>
    <message>
        <source>Random</source>
        <translation>随机</translation>
    </message>
    <message>
        <source>Axes</source>
        <translation>轴</translation>
    </message>
    <message>
        <source>From</source>
        <translation>来源格式</translation>
    </message>
    <message>
        <source>Layout</source>
        <translation>排布格式</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>卷积核</translation>
    </message>
    <message>
        <source>Stride</source>
        <translation>步长</translation>
    </message>
    <message>
        <source>Pad</source>
        <translation>填充</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>分组数</translation>
    </message>
    <message>
        <source>Page</source>
        <translation>页大小</translation>
    </message>
    <message>
        <source>Labels</source>
        <translation>标注</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>Index</source>
        <translation>索引</translation>
    </message>
    <message>
        <source>Offset</source>
        <translation>偏移</translation>
    </message>
    <message>
        <source>Bank</source>
        <translation>存储体</translation>
    </message>
    <message>
        <source>Colours</source>
        <translation>颜色</translation>
    </message>
    <message>
        <source>Tile</source>
        <translation>分形</translation>
    </message>
    <message>
        <source>Banks</source>
        <translation>存储体数</translation>
    </message>
    <message>
        <source>Bytes each</source>
        <translation>每个字节数</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::KeysDialog</name>
    <message>
        <source>Keys</source>
        <translation>快捷键</translation>
    </message>
    <message>
        <source>In a heatmap</source>
        <translation>在热力图中</translation>
    </message>
    <message>
        <source>Zoom</source>
        <translation>缩放</translation>
    </message>
    <message>
        <source>Wheel</source>
        <translation>滚轮</translation>
    </message>
    <message>
        <source>Pan</source>
        <translation>平移</translation>
    </message>
    <message>
        <source>Drag</source>
        <translation>拖动</translation>
    </message>
    <message>
        <source>Pin the cursor</source>
        <translation>固定光标</translation>
    </message>
    <message>
        <source>Click</source>
        <translation>单击</translation>
    </message>
    <message>
        <source>Move it</source>
        <translation>移动光标</translation>
    </message>
    <message>
        <source>Arrows</source>
        <translation>方向键</translation>
    </message>
    <message>
        <source>Move it by 16</source>
        <translation>每次移动 16 格</translation>
    </message>
    <message>
        <source>Ctrl+Arrows</source>
        <translation>Ctrl+方向键</translation>
    </message>
    <message>
        <source>Select a region</source>
        <translation>选择区域</translation>
    </message>
    <message>
        <source>Shift+Drag</source>
        <translation>Shift+拖动</translation>
    </message>
    <message>
        <source>Extend it</source>
        <translation>扩展区域</translation>
    </message>
    <message>
        <source>Shift+Arrows</source>
        <translation>Shift+方向键</translation>
    </message>
    <message>
        <source>Step the last slider</source>
        <translation>调整最后一个滑块</translation>
    </message>
    <message>
        <source>PgUp, PgDown</source>
        <translation>PgUp, PgDown</translation>
    </message>
    <message>
        <source>Step the one before</source>
        <translation>调整它前面的滑块</translation>
    </message>
    <message>
        <source>Shift+PgUp, PgDown</source>
        <translation>Shift+PgUp, PgDown</translation>
    </message>
    <message>
        <source>Expected in actual&apos;s place</source>
        <translation>在实际数据处显示标杆</translation>
    </message>
    <message>
        <source>Hold Space</source>
        <translation>按住空格键</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::LayoutStage</name>
    <message>
        <source>pad</source>
        <translation>填充</translation>
    </message>
    <message>
        <source>split</source>
        <translation>切分</translation>
    </message>
    <message>
        <source>Logical</source>
        <translation>逻辑视图</translation>
    </message>
    <message>
        <source>Stored</source>
        <translation>存储视图</translation>
    </message>
    <message>
        <source>padding</source>
        <translation>填充</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>源</translation>
    </message>
    <message>
        <source>unpack</source>
        <translation>还原</translation>
    </message>
    <message>
        <source>move</source>
        <translation>搬运</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::LearnPage</name>
    <message>
        <source>Back</source>
        <translation>上一步</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>Try It on My Tensor</source>
        <translation>用我的张量试试</translation>
    </message>
    <message>
        <source>Projector Mode</source>
        <translation>投影模式</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>Another Question</source>
        <translation>换一题</translation>
    </message>
    <message>
        <source>Draw one of the same kind at random</source>
        <translation>随机抽取同类的题目</translation>
    </message>
    <message>
        <source>This step shows its own example. %1.</source>
        <translation>这一步显示的是自带的例子。%1。</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::LinePlot</name>
    <message>
        <source>Click a cell to plot its row or column.</source>
        <translation>点击一个单元，即可绘制它所在的行或列。</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::LinkBar</name>
    <message>
        <source>Connected again. %1.</source>
        <translation>已重新连接。%1。</translation>
    </message>
    <message>
        <source>Reconnect</source>
        <translation>重新连接</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Connecting to %1…</source>
        <translation>正在连接 %1…</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>%1 does not answer. Still waiting…</source>
        <translation>%1 没有响应，仍在等待…</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1。</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::Machine</name>
    <message>
        <source>Not connected to %1</source>
        <translation>未连接到 %1</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::MainWindow</name>
    <message>
        <source>Inspect</source>
        <translation>查看</translation>
    </message>
    <message>
        <source>Diff</source>
        <translation>比对</translation>
    </message>
    <message>
        <source>Img2col</source>
        <translation>Img2col</translation>
    </message>
    <message>
        <source>Learn</source>
        <translation>学习</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Point at a cell to read it, and click to pin it. The wheel zooms, and a drag pans. ? lists the keys.</source>
        <translation>指向单元可读数，单击可固定。滚轮缩放，拖动平移。按 ? 查看快捷键。</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>打开(&amp;O)…</translation>
    </message>
    <message>
        <source>Open &amp;Folder…</source>
        <translation>打开文件夹(&amp;F)…</translation>
    </message>
    <message>
        <source>Open Folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Open &amp;Recent</source>
        <translation>最近打开(&amp;R)</translation>
    </message>
    <message>
        <source>Show an E&amp;xample</source>
        <translation>显示示例(&amp;X)</translation>
    </message>
    <message>
        <source>Re&amp;load</source>
        <translation>重新加载(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Close</source>
        <translation>关闭(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Export Tensor…</source>
        <translation>导出张量(&amp;E)…</translation>
    </message>
    <message>
        <source>Export &amp;Whole File…</source>
        <translation>导出整个文件(&amp;W)…</translation>
    </message>
    <message>
        <source>Export Whole Fol&amp;der…</source>
        <translation>导出整个文件夹(&amp;D)…</translation>
    </message>
    <message>
        <source>Export &amp;Picture…</source>
        <translation>导出图片(&amp;P)…</translation>
    </message>
    <message>
        <source>Cancel Work</source>
        <translation>取消当前任务</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Copy Region or Readout</source>
        <translation>复制区域或读数(&amp;C)</translation>
    </message>
    <message>
        <source>Copy as Co&amp;mmand</source>
        <translation>复制为命令(&amp;M)</translation>
    </message>
    <message>
        <source>Select &amp;All</source>
        <translation>全选(&amp;A)</translation>
    </message>
    <message>
        <source>Deselect</source>
        <translation>取消选择</translation>
    </message>
    <message>
        <source>&amp;Find Value…</source>
        <translation>查找数值(&amp;F)…</translation>
    </message>
    <message>
        <source>Find &amp;Next</source>
        <translation>查找下一个(&amp;N)</translation>
    </message>
    <message>
        <source>Find &amp;Previous</source>
        <translation>查找上一个(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Go to Index…</source>
        <translation>转到索引(&amp;G)…</translation>
    </message>
    <message>
        <source>Go to &amp;Byte…</source>
        <translation>转到字节(&amp;B)…</translation>
    </message>
    <message>
        <source>Fi&amp;lter the List</source>
        <translation>筛选列表(&amp;L)</translation>
    </message>
    <message>
        <source>Next Tensor or Step</source>
        <translation>下一个张量或下一步</translation>
    </message>
    <message>
        <source>Previous Tensor or Step</source>
        <translation>上一个张量或上一步</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Inspect</source>
        <translation>查看(&amp;I)</translation>
    </message>
    <message>
        <source>&amp;Diff</source>
        <translation>比对(&amp;D)</translation>
    </message>
    <message>
        <source>Im&amp;g2col</source>
        <translation>Im&amp;g2col</translation>
    </message>
    <message>
        <source>L&amp;earn the Layouts</source>
        <translation>学习排布格式(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Projector Mode</source>
        <translation>投影模式(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Fit</source>
        <translation>适应窗口(&amp;F)</translation>
    </message>
    <message>
        <source>Zoom In</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Zoom Out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Zoom to the &amp;Values</source>
        <translation>放大到显示数值(&amp;V)</translation>
    </message>
    <message>
        <source>Logical, Mosaic or Stored &amp;Axes</source>
        <translation>逻辑、平铺或存储视图(&amp;A)</translation>
    </message>
    <message>
        <source>Swap Rows and Columns</source>
        <translation>交换行与列</translation>
    </message>
    <message>
        <source>Play or Pause</source>
        <translation>播放或暂停</translation>
    </message>
    <message>
        <source>&amp;Line Plot: Row, Column or Off</source>
        <translation>折线图：行、列或关闭(&amp;L)</translation>
    </message>
    <message>
        <source>Next &amp;Colour Map</source>
        <translation>下一种配色(&amp;C)</translation>
    </message>
    <message>
        <source>Linear or Log &amp;Scale</source>
        <translation>线性或对数刻度(&amp;S)</translation>
    </message>
    <message>
        <source>Full or Percentile &amp;Range</source>
        <translation>完整范围或百分位范围(&amp;R)</translation>
    </message>
    <message>
        <source>Loc&amp;k the Range</source>
        <translation>锁定范围(&amp;K)</translation>
    </message>
    <message>
        <source>Colour by &amp;Origin</source>
        <translation>按来源位置着色(&amp;O)</translation>
    </message>
    <message>
        <source>File List</source>
        <translation>文件列表</translation>
    </message>
    <message>
        <source>Side Panel</source>
        <translation>侧边栏</translation>
    </message>
    <message>
        <source>Dark &amp;Theme</source>
        <translation>深色主题(&amp;T)</translation>
    </message>
    <message>
        <source>As the System</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>&amp;Compare With…</source>
        <translation>选择标杆(&amp;C)…</translation>
    </message>
    <message>
        <source>Open the Expected Tensor</source>
        <translation>打开标杆张量</translation>
    </message>
    <message>
        <source>Compare &amp;Runs…</source>
        <translation>整网比对(&amp;R)…</translation>
    </message>
    <message>
        <source>Open the Folder of the Actual Run</source>
        <translation>打开实际数据所在的文件夹</translation>
    </message>
    <message>
        <source>Open the Folder of the Expected Run</source>
        <translation>打开标杆数据所在的文件夹</translation>
    </message>
    <message>
        <source>Chec&amp;k Against Reference</source>
        <translation>用参考实现校验(&amp;K)</translation>
    </message>
    <message>
        <source>Check the Whole &amp;Folder</source>
        <translation>校验整个文件夹(&amp;F)</translation>
    </message>
    <message>
        <source>Use a &amp;Graph or a Name Map…</source>
        <translation>使用编译图或名称映射(&amp;G)…</translation>
    </message>
    <message>
        <source>Copy the Run as Co&amp;mmand</source>
        <translation>将整网比对复制为命令(&amp;M)</translation>
    </message>
    <message>
        <source>Export Re&amp;port…</source>
        <translation>导出报告(&amp;T)…</translation>
    </message>
    <message>
        <source>Use as &amp;Expected</source>
        <translation>设为标杆(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Swap Actual and Expected</source>
        <translation>交换实际数据与标杆(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Next Mismatch</source>
        <translation>下一处不一致(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Previous Mismatch</source>
        <translation>上一处不一致(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Worst Element</source>
        <translation>误差最大的元素(&amp;W)</translation>
    </message>
    <message>
        <source>Next Kind of &amp;Difference</source>
        <translation>下一种差异形式(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Keys</source>
        <translation>快捷键(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;About Tilescope</source>
        <translation>关于 Tilescope(&amp;A)</translation>
    </message>
    <message>
        <source>About Tilescope</source>
        <translation>关于 Tilescope</translation>
    </message>
    <message>
        <source>An inspector for tensors in the tiled layouts of Ascend NPUs. It is free software under the GNU GPL, version 3, and comes with no warranty.

The Chinese translation was written by a language model.</source>
        <translation>用于查看昇腾 NPU 分形排布张量的工具。本程序是遵循 GNU GPL 第 3 版的自由软件，不提供任何担保。

中文翻译由语言模型撰写。</translation>
    </message>
    <message>
        <source>No command does this, since it comes from no file.</source>
        <translation>没有对应的命令，因为当前内容并非来自文件。</translation>
    </message>
    <message>
        <source>Copied: %1</source>
        <translation>已复制：%1</translation>
    </message>
    <message>
        <source>None yet</source>
        <translation>暂无</translation>
    </message>
    <message>
        <source>Export Picture</source>
        <translation>导出图片</translation>
    </message>
    <message>
        <source>PNG image (*.png)</source>
        <translation>PNG 图像 (*.png)</translation>
    </message>
    <message>
        <source>PDF document (*.pdf)</source>
        <translation>PDF 文档 (*.pdf)</translation>
    </message>
    <message>
        <source>Same Call in the Next &amp;Layer, Step or Rank</source>
        <translation>下一层、下一步或下一 rank 中的同一调用(&amp;L)</translation>
    </message>
    <message>
        <source>Same Call in the One &amp;Before</source>
        <translation>上一处的同一调用(&amp;B)</translation>
    </message>
    <message>
        <source>Open a Compiled Graph or a Name Map (CSV)</source>
        <translation>打开编译图或名称映射（CSV）</translation>
    </message>
    <message>
        <source>Copy the Layout as Co&amp;de</source>
        <translation>将排布格式复制为代码(&amp;D)</translation>
    </message>
    <message>
        <source>Edit the &amp;View</source>
        <translation>编辑视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Keep Only the Region</source>
        <translation>只保留选区(&amp;K)</translation>
    </message>
    <message>
        <source>Use a B&amp;aseline…</source>
        <translation>使用基线(&amp;A)…</translation>
    </message>
    <message>
        <source>Show the Kernel&apos;s &amp;Tiles</source>
        <translation>显示算子的分块(&amp;T)</translation>
    </message>
    <message>
        <source>Files on %1</source>
        <translation>%1 上的文件</translation>
    </message>
    <message>
        <source>This window shows the files of %1, and that lies on this machine. Copy it there, as with scp, or choose File › Disconnect.</source>
        <translation>此窗口显示的是 %1 上的文件，而该文件在本机。请先用 scp 等工具复制过去，或选择“文件 › 断开连接”。</translation>
    </message>
    <message>
        <source>Co&amp;nnect…</source>
        <translation>连接(&amp;N)…</translation>
    </message>
    <message>
        <source>D&amp;isconnect</source>
        <translation>断开连接(&amp;I)</translation>
    </message>
    <message>
        <source>Copied, to run on %1: %2</source>
        <translation>已复制，请在 %1 上运行：%2</translation>
    </message>
    <message>
        <source>Click a heading to sort. A double click or Enter opens a tensor, and Alt+Left comes back.</source>
        <translation>单击表头排序。双击或按 Enter 打开张量，按 Alt+Left 返回。</translation>
    </message>
    <message>
        <source>New &amp;Tab</source>
        <translation>新建标签页(&amp;T)</translation>
    </message>
    <message>
        <source>D&amp;uplicate Tab</source>
        <translation>复制标签页(&amp;U)</translation>
    </message>
    <message>
        <source>Close Ta&amp;b</source>
        <translation>关闭标签页(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Save Session…</source>
        <translation>保存会话(&amp;S)…</translation>
    </message>
    <message>
        <source>Save Session</source>
        <translation>保存会话</translation>
    </message>
    <message>
        <source>Tilescope session (*.tilescope)</source>
        <translation>Tilescope 会话 (*.tilescope)</translation>
    </message>
    <message>
        <source>Open Sess&amp;ion…</source>
        <translation>打开会话(&amp;I)…</translation>
    </message>
    <message>
        <source>Open Session</source>
        <translation>打开会话</translation>
    </message>
    <message>
        <source>Restore the L&amp;ast Session</source>
        <translation>恢复上次会话(&amp;A)</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>后退</translation>
    </message>
    <message>
        <source>Forward</source>
        <translation>前进</translation>
    </message>
    <message>
        <source>Overvie&amp;w of All Tensors</source>
        <translation>所有张量概览(&amp;W)</translation>
    </message>
    <message>
        <source>Two Ta&amp;bs Side by Side</source>
        <translation>并排显示两个标签页(&amp;B)</translation>
    </message>
    <message>
        <source>S&amp;quare or Stretched Cells</source>
        <translation>方形或拉伸的单元格(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Manual</source>
        <translation>手册(&amp;M)</translation>
    </message>
    <message>
        <source>Open Lesson…</source>
        <translation>打开课程…</translation>
    </message>
    <message>
        <source>Open Lesson</source>
        <translation>打开课程</translation>
    </message>
    <message>
        <source>New Tensor</source>
        <translation>新建张量</translation>
    </message>
    <message>
        <source>SVG drawing (*.svg)</source>
        <translation>SVG 矢量图 (*.svg)</translation>
    </message>
    <message>
        <source>Export Animation…</source>
        <translation>导出动画…</translation>
    </message>
    <message>
        <source>Export Animation</source>
        <translation>导出动画</translation>
    </message>
    <message>
        <source>GIF animation (*.gif)</source>
        <translation>GIF 动画 (*.gif)</translation>
    </message>
    <message>
        <source>Export &amp;Handout</source>
        <translation>导出讲义(&amp;H)</translation>
    </message>
    <message>
        <source>With Answers…</source>
        <translation>含答案…</translation>
    </message>
    <message>
        <source>Without Answers…</source>
        <translation>不含答案…</translation>
    </message>
    <message>
        <source>Export Handout</source>
        <translation>导出讲义</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::ManualDialog</name>
    <message>
        <source>Manual</source>
        <translation>手册</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::MemoryStrip</name>
    <message>
        <source>Memory: %1 bytes, marked every 32</source>
        <translation>内存：共 %1 字节，每 32 字节一个标记</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::MessageBar</name>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::MetricTable</name>
    <message>
        <source>cosine</source>
        <translation>余弦相似度</translation>
    </message>
    <message>
        <source>rel_l2</source>
        <translation>欧氏相对距离</translation>
    </message>
    <message>
        <source>max_abs</source>
        <translation>最大绝对误差</translation>
    </message>
    <message>
        <source>mean_abs</source>
        <translation>平均绝对误差</translation>
    </message>
    <message>
        <source>rmse</source>
        <translation>均方根误差</translation>
    </message>
    <message>
        <source>max_rel</source>
        <translation>最大相对误差</translation>
    </message>
    <message>
        <source>mean_rel</source>
        <translation>平均相对误差</translation>
    </message>
    <message>
        <source>sum_rel</source>
        <translation>累积相对误差</translation>
    </message>
    <message>
        <source>kl</source>
        <translation>KL 散度</translation>
    </message>
    <message>
        <source>mean a, b</source>
        <translation>均值 a, b</translation>
    </message>
    <message>
        <source>std a, b</source>
        <translation>标准差 a, b</translation>
    </message>
    <message>
        <source>Metrics</source>
        <translation>比对指标</translation>
    </message>
    <message>
        <source>baseline rel_l2</source>
        <translation>基线 rel_l2</translation>
    </message>
    <message>
        <source>baseline max_abs</source>
        <translation>基线 max_abs</translation>
    </message>
    <message>
        <source>NaN a / b</source>
        <translation>NaN a / b</translation>
    </message>
    <message>
        <source>infinite a / b</source>
        <translation>Inf a / b</translation>
    </message>
    <message>
        <source>dirty padding a / b</source>
        <translation>脏填充 a / b</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::NumberMenu</name>
    <message>
        <source>Groups</source>
        <translation>分组数</translation>
    </message>
    <message>
        <source>Skip bytes</source>
        <translation>跳过字节</translation>
    </message>
    <message>
        <source>Expected a whole number.</source>
        <translation>应为整数。</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::OverviewModel</name>
    <message>
        <source>unreadable</source>
        <translation>无法读取</translation>
    </message>
    <message>
        <source>%1 tensors</source>
        <translation>%1 个张量</translation>
    </message>
    <message>
        <source>Of the finite values</source>
        <translation>仅统计有限值</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Layout</source>
        <translation>排布格式</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::OverviewPage</name>
    <message>
        <source>Show the NaN</source>
        <translation>显示 NaN</translation>
    </message>
    <message>
        <source>Reading all values</source>
        <translation>正在读取所有值</translation>
    </message>
    <message>
        <source>Filter…</source>
        <translation>筛选…</translation>
    </message>
    <message>
        <source>The overview is not complete. F5 starts it again.</source>
        <translation>概览不完整。按 F5 重新开始。</translation>
    </message>
    <message>
        <source>No NaN and no infinity</source>
        <translation>没有 NaN，也没有无穷大</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>No NaN in what could be read</source>
        <translation>能读取的部分中没有 NaN</translation>
    </message>
    <message>
        <source>There are no tensors</source>
        <translation>没有张量</translation>
    </message>
    <message>
        <source>No NaN was found. Tensors with an infinity: %1</source>
        <translation>未发现 NaN。含无穷大的张量：%1 个</translation>
    </message>
    <message>
        <source>NaN in %1</source>
        <translation>%1 中有 NaN</translation>
    </message>
    <message>
        <source>NaN in %1 tensors, first in %2</source>
        <translation>%1 个张量中有 NaN，最先出现在 %2</translation>
    </message>
    <message>
        <source>%1: %2 of %3 tensors read, %4 in all</source>
        <translation>%1：已读取 %3 个张量中的 %2 个，共 %4</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::Player</name>
    <message>
        <source>Play</source>
        <translation>播放</translation>
    </message>
    <message>
        <source>One step back</source>
        <translation>后退一步</translation>
    </message>
    <message>
        <source>One step on</source>
        <translation>前进一步</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::ReadBar</name>
    <message>
        <source>Axis order</source>
        <translation>轴顺序</translation>
    </message>
    <message>
        <source>Read it as the file says</source>
        <translation>按文件记录的方式读取</translation>
    </message>
    <message>
        <source>choose…</source>
        <translation>请选择…</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>数据类型</translation>
    </message>
    <message>
        <source>Layout</source>
        <translation>排布格式</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Tiles</source>
        <translation>分形</translation>
    </message>
    <message>
        <source>Order: a guess</source>
        <translation>轴顺序：推测</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::ReductionPlot</name>
    <message>
        <source>Reading all values</source>
        <translation>正在读取所有值</translation>
    </message>
    <message>
        <source>The largest. A click goes to the largest element there.</source>
        <translation>最大的几项。单击可转到该处最大的元素。</translation>
    </message>
    <message>
        <source>For each %1 (%2)</source>
        <translation>按 %1（%2）</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::RegionPanel</name>
    <message>
        <source>Measuring the region</source>
        <translation>正在统计区域</translation>
    </message>
    <message>
        <source>%1: %2 × %3 cells</source>
        <translation>%1：%2 × %3 个单元</translation>
    </message>
    <message>
        <source>mismatches</source>
        <translation>不一致</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::Renderer</name>
    <message>
        <source>Drawing</source>
        <translation>正在绘制</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::RunModel</name>
    <message>
        <source>no partner</source>
        <translation>未配对</translation>
    </message>
    <message>
        <source>fail</source>
        <translation>未通过</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Calls %1 to %2</source>
        <translation>第 %1 至 %2 个调用</translation>
    </message>
    <message>
        <source>… and %1 more</source>
        <translation>…另有 %1 条</translation>
    </message>
    <message>
        <source>at fault</source>
        <translation>出错</translation>
    </message>
    <message>
        <source>Call</source>
        <translation>调用</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>误差</translation>
    </message>
    <message>
        <source>fault inside</source>
        <translation>内部出错</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::RunPanel</name>
    <message>
        <source>Report…</source>
        <translation>报告…</translation>
    </message>
    <message>
        <source>Save the comparison as HTML or CSV</source>
        <translation>将比对结果保存为 HTML 或 CSV</translation>
    </message>
    <message>
        <source>Comparing the runs</source>
        <translation>正在整网比对</translation>
    </message>
    <message>
        <source>Filter by name, type or verdict…</source>
        <translation>按名称、类型或结论筛选…</translation>
    </message>
    <message>
        <source>Close the comparison of runs, and show the files</source>
        <translation>关闭整网比对，显示文件列表</translation>
    </message>
    <message>
        <source>Comparing…</source>
        <translation>正在比对…</translation>
    </message>
    <message>
        <source>There is no verdict</source>
        <translation>没有结论</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::SavedMenu</name>
    <message>
        <source>Save this under a name, or use a saved one</source>
        <translation>命名保存，或使用已保存的内容</translation>
    </message>
    <message>
        <source>Forget</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Type a name to save this</source>
        <translation>输入名称以保存</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::SearchBar</name>
    <message>
        <source>Find value</source>
        <translation>查找数值</translation>
    </message>
    <message>
        <source>Go to index</source>
        <translation>转到索引</translation>
    </message>
    <message>
        <source>Go to byte of tensor</source>
        <translation>转到张量中的字节</translation>
    </message>
    <message>
        <source>Go to byte of file</source>
        <translation>转到文件中的字节</translation>
    </message>
    <message>
        <source>Previous</source>
        <translation>上一个</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一个</translation>
    </message>
    <message>
        <source>Searching</source>
        <translation>正在查找</translation>
    </message>
    <message>
        <source>Counting</source>
        <translation>正在计数</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>1.5   1..2   &gt;3   nan   inf</source>
        <translation>1.5   1..2   &gt;3   nan   inf</translation>
    </message>
    <message>
        <source>6786 or 0x1A82</source>
        <translation>6786 或 0x1A82</translation>
    </message>
    <message>
        <source>Go</source>
        <translation>转到</translation>
    </message>
    <message>
        <source>1 hit</source>
        <translation>找到 1 处</translation>
    </message>
    <message>
        <source>%1 hits</source>
        <translation>找到 %1 处</translation>
    </message>
    <message>
        <source>That byte is padding.</source>
        <translation>该字节是填充。</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::ServerDialog</name>
    <message>
        <source>a name, or a whole path</source>
        <translation>名称或完整路径</translation>
    </message>
    <message>
        <source>a name or a whole path; none for this folder</source>
        <translation>名称或完整路径；留空表示当前文件夹</translation>
    </message>
    <message>
        <source>The folder above (Alt+Up)</source>
        <translation>上一级文件夹 (Alt+Up)</translation>
    </message>
    <message>
        <source>Save on the Server</source>
        <translation>保存到服务器</translation>
    </message>
    <message>
        <source>Download…</source>
        <translation>下载…</translation>
    </message>
    <message>
        <source>Save it on this machine</source>
        <translation>保存到本机</translation>
    </message>
    <message>
        <source>There is no %1.</source>
        <translation>%1 不存在。</translation>
    </message>
    <message>
        <source>Choose a folder.</source>
        <translation>请选择文件夹。</translation>
    </message>
    <message>
        <source>%1 is there already. Replace it?</source>
        <translation>%1 已存在。要替换吗？</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::SidesBar</name>
    <message>
        <source>Actual</source>
        <translation>实际</translation>
    </message>
    <message>
        <source>Expected</source>
        <translation>标杆</translation>
    </message>
    <message>
        <source>Read As</source>
        <translation>读取方式</translation>
    </message>
    <message>
        <source>The type, the layout and the shape of each side</source>
        <translation>两侧各自的类型、排布格式和形状</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::SliceSlider</name>
    <message>
        <source>Play through the slices (Shift+Space)</source>
        <translation>逐个播放切片 (Shift+Space)</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::SourceDelegate</name>
    <message>
        <source>expected</source>
        <translation>标杆</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::SourceModel</name>
    <message>
        <source>Listing</source>
        <translation>正在列出</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::SourceTree</name>
    <message>
        <source>Filter…</source>
        <translation>筛选…</translation>
    </message>
    <message>
        <source>Opening</source>
        <translation>正在打开</translation>
    </message>
    <message>
        <source>Use as Expected</source>
        <translation>设为标杆</translation>
    </message>
    <message>
        <source>Check Against Reference</source>
        <translation>用参考实现校验</translation>
    </message>
    <message>
        <source>Copy Path</source>
        <translation>复制路径</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>概览</translation>
    </message>
    <message>
        <source>A table of all tensors, with their statistics (Ctrl+0)</source>
        <translation>所有张量及其统计值的表格（Ctrl+0）</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::StatusBar</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::TargetBar</name>
    <message>
        <source>none</source>
        <translation>不转换</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Write the target to a file (Ctrl+E)</source>
        <translation>将目标写入文件 (Ctrl+E)</translation>
    </message>
    <message>
        <source>Convert to</source>
        <translation>转换为</translation>
    </message>
    <message>
        <source>Tiles</source>
        <translation>分形</translation>
    </message>
    <message>
        <source>Cast</source>
        <translation>类型转换</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::TensorPage</name>
    <message>
        <source>Plot the pinned row</source>
        <translation>绘制光标所在行</translation>
    </message>
    <message>
        <source>Plot the pinned column</source>
        <translation>绘制光标所在列</translation>
    </message>
    <message>
        <source>Copying</source>
        <translation>正在复制</translation>
    </message>
    <message>
        <source>Keep Only This</source>
        <translation>只保留这部分</translation>
    </message>
    <message>
        <source>Slice the tensor to this region, in all its planes (Shift+K)</source>
        <translation>在所有平面上将张量切到此区域 (Shift+K)</translation>
    </message>
    <message>
        <source>Copied the code of %1 %2.</source>
        <translation>已复制 %1 %2 的代码。</translation>
    </message>
    <message>
        <source>Hold Shift and drag over the part to keep.</source>
        <translation>请按住 Shift 并拖动，选出要保留的部分。</translation>
    </message>
    <message>
        <source>No plot</source>
        <translation>不显示曲线</translation>
    </message>
    <message>
        <source>Absmax along an axis</source>
        <translation>沿某轴的最大绝对值</translation>
    </message>
    <message>
        <source>Mean along an axis</source>
        <translation>沿某轴的均值</translation>
    </message>
    <message>
        <source>Error along an axis</source>
        <translation>沿某轴的误差</translation>
    </message>
    <message>
        <source>%1 is read as it was last time.</source>
        <translation>已按上次的方式读取 %1。</translation>
    </message>
    <message>
        <source>largest |actual − expected| for each %1</source>
        <translation>每个 %1 上最大的 |实际值 − 标杆|</translation>
    </message>
    <message>
        <source>mean of %2 for each %1</source>
        <translation>每个 %1 上%2的均值</translation>
    </message>
    <message>
        <source>absmax of %2 for each %1</source>
        <translation>每个 %1 上%2的最大绝对值</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::VerdictBadge</name>
    <message>
        <source>PASS</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>FAIL</source>
        <translation>未通过</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::ViewBar</name>
    <message>
        <source>Logical</source>
        <translation>逻辑</translation>
    </message>
    <message>
        <source>Mosaic</source>
        <translation>平铺</translation>
    </message>
    <message>
        <source>Stored</source>
        <translation>存储</translation>
    </message>
    <message>
        <source>The logical axes, all channels as a mosaic, or the axes as stored (A)</source>
        <translation>按逻辑轴显示、平铺所有通道，或按存储的轴显示 (A)</translation>
    </message>
    <message>
        <source>rows</source>
        <translation>行</translation>
    </message>
    <message>
        <source>columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Tick several axes to nest them; the last one ticked goes outermost</source>
        <translation>勾选多个轴可将其嵌套；最后勾选的在最外层</translation>
    </message>
    <message>
        <source>Swap Rows and Columns</source>
        <translation>交换行与列</translation>
    </message>
    <message>
        <source>Usual View</source>
        <translation>常用视图</translation>
    </message>
    <message>
        <source>Square</source>
        <translation>方形</translation>
    </message>
    <message>
        <source>Square cells, or cells that fill the room (Q)</source>
        <translation>方形单元格，或填满空间的单元格（Q）</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::ViewLine</name>
    <message>
        <source>Trying the view</source>
        <translation>正在尝试视图</translation>
    </message>
    <message>
        <source>a line of NumPy, such as x[:8].T</source>
        <translation>一行 NumPy，如 x[:8].T</translation>
    </message>
    <message>
        <source>Names of the axes</source>
        <translation>各轴的名称</translation>
    </message>
    <message>
        <source>axis names</source>
        <translation>轴名称</translation>
    </message>
    <message>
        <source>As B,S,N,D. Two sides with the same names meet by name.</source>
        <translation>如 B,S,N,D。名称相同的两侧按名称对齐。</translation>
    </message>
    <message>
        <source>Not applied: %1</source>
        <translation>未应用：%1</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::WelcomePage</name>
    <message>
        <source>Drop an operator dump, any other file of tensors, or a whole folder here.
Drop two to compare them. Press ? for the keys.</source>
        <translation>将算子 dump 文件、其他张量文件或整个文件夹拖到这里。
拖入两个即可比对。按 ? 查看快捷键。</translation>
    </message>
    <message>
        <source>Recent</source>
        <translation>最近打开</translation>
    </message>
    <message>
        <source>Open an operator dump, any other file of tensors, or a whole folder on the server.
Press ? for the keys.</source>
        <translation>打开服务器上的算子 dump、其他张量文件或整个文件夹。
按 ? 查看快捷键。</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::WindowHost</name>
    <message>
        <source>Close this tab</source>
        <translation>关闭此标签页</translation>
    </message>
    <message>
        <source>Empty</source>
        <translation>空白</translation>
    </message>
    <message>
        <source>Nothing was written. A session&apos;s name ends in .tilescope.</source>
        <translation>未写入任何内容。会话文件名应以 .tilescope 结尾。</translation>
    </message>
    <message>
        <source>Wrote %1.</source>
        <translation>已写入 %1。</translation>
    </message>
    <message>
        <source>This session is of files on this machine. Disconnect, and close the open tabs?</source>
        <translation>此会话的文件位于本机。要断开连接并关闭已打开的标签页吗？</translation>
    </message>
    <message>
        <source>This session is of files on another machine. To reach them, Tilescope would close the open tabs and run this command. Agree only if you trust it.

%1</source>
        <translation>此会话的文件位于另一台机器上。为了访问它们，Tilescope 将关闭已打开的标签页并运行以下命令。请仅在信任该命令时同意。

%1</translation>
    </message>
    <message>
        <source>Open Session</source>
        <translation>打开会话</translation>
    </message>
    <message>
        <source>Locate…</source>
        <translation>查找…</translation>
    </message>
    <message>
        <source>This session needs %1, which is not there.</source>
        <translation>此会话需要 %1，但它不存在。</translation>
    </message>
    <message>
        <source>This session needs %1 and %2 more, which are not there.</source>
        <translation>此会话需要 %1 及另外 %2 项，但它们不存在。</translation>
    </message>
    <message>
        <source>Locate %1</source>
        <translation>查找 %1</translation>
    </message>
</context>
<context>
    <name>tilescope::ui::WorstList</name>
    <message>
        <source>Worst</source>
        <translation>误差最大处</translation>
    </message>
    <message>
        <source>actual</source>
        <translation>实际</translation>
    </message>
    <message>
        <source>expected</source>
        <translation>标杆</translation>
    </message>
</context>
</TS>

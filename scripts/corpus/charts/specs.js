/** Seeded descriptions of charts, which each library draws in its own way. */
import { createRandom } from '../../../test/corpus/random.js';

const WORDS = {
  en: {
    titles: ['Orders by region', 'Cost per team', 'Open incidents', 'Weekly downloads', 'Storage in use'],
    names: [
      ['Plan', 'Actual', 'Forecast'],
      ['iOS', 'Android', 'Desktop'],
      ['2024', '2025', '2026'],
    ],
    labels: [
      ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'],
      ['North', 'South', 'East', 'West', 'Central', 'Islands', 'Abroad'],
      ['2019', '2020', '2021', '2022', '2023', '2024', '2025'],
    ],
    long: [
      'Customer support',
      'Engineering',
      'Human resources',
      'Field marketing',
      'Legal affairs',
      'Procurement',
      'Research lab',
    ],
  },
  zh: {
    titles: ['季度营业收入', '各部门支出', '新增用户数', '订单完成情况', '库存变化'],
    names: [
      ['计划', '实际', '预测'],
      ['线上', '门店', '代理'],
      ['收入', '成本', '利润'],
    ],
    labels: [
      ['周一', '周二', '周三', '周四', '周五', '周六', '周日'],
      ['北京', '上海', '广州', '深圳', '杭州', '成都', '武汉'],
      ['2024Q1', '2024Q2', '2024Q3', '2024Q4', '2025Q1', '2025Q2', '2025Q3'],
    ],
    long: ['客户服务中心', '产品研发部', '人力资源部', '市场推广部', '法律事务部', '采购管理部', '数据分析组'],
  },
};

const FORMS = {
  'bar': { type: 'bar', count: 1 },
  'grouped': { type: 'bar', count: 3 },
  'stacked': { type: 'bar', count: 3, stacked: true },
  'horizontal': { type: 'bar', count: 2, horizontal: true },
  'horizontal-stacked': { type: 'bar', count: 2, horizontal: true, stacked: true, long: true },
  'negative': { type: 'bar', count: 2, low: -0.6 },
  'printed': { type: 'bar', count: 2, printed: true },
  'printed-only': { type: 'bar', count: 1, printed: true, bare: true },
  'slanted': { type: 'bar', count: 1, long: true, slanted: true },
  'logarithmic': { type: 'bar', count: 1, logarithmic: true },
  'lines': { type: 'line', count: 3 },
  'offset': { type: 'line', count: 2, low: 0.7, smooth: true },
  'area': { type: 'area', count: 1 },
  'second-axis': { type: 'bar', count: 2, second: true },
  'pie': { type: 'pie', count: 1, printed: true },
  'ring': { type: 'ring', count: 1 },
};

function specOf(library, form, seed) {
  const { pick, between, chance } = createRandom(`${library} ${form} ${seed}`);
  const { count, low = 0.12, long, ...traits } = FORMS[form];
  const language = pick(['en', 'zh']);
  const words = WORDS[language];
  const labels = (long ? words.long : pick(words.labels)).slice(0, pick([4, 5, 6, 7]));
  const top = pick([60, 90, 400, 2500, 80_000]);
  const valueOf = (index) => {
    if (traits.logarithmic) return Math.round(10 ** between(1.3, 4.3));
    return Math.round((traits.second && index === 1 ? 35 : top) * between(low, 1));
  };
  const series = pick(words.names)
    .slice(0, count)
    .map((name, index) => ({ name, values: labels.map(() => valueOf(index)) }));
  return {
    ...traits,
    name: `${library}-${form}-${seed}`,
    library,
    labels,
    series,
    title: pick(words.titles),
    ticks: top > 10_000 ? pick({ en: ['k', '$'], zh: ['万', ''] }[language]) : '',
    dark: chance(0.3),
    jpeg: chance(0.3),
    legendAtSide: chance(0.4),
    scale: pick([1, 1, 1.5]),
    width: pick([620, 720, 800]),
    height: pick([380, 440]),
  };
}

export const specsOf = (library, seed) => Object.keys(FORMS).map((form) => specOf(library, form, seed));

/** In the form that the shared scorer of sights reads. A value may be off by 2% of the highest, a pie's by 1.5 points. */
export function truthOf({ type, labels, series, stacked }) {
  const total = (values) => values.reduce((sum, value) => sum + value, 0);
  const isRound = type === 'pie' || type === 'ring';
  const heights = stacked
    ? labels.map((_, at) => total(series.map(({ values }) => values[at])))
    : series.flatMap(({ values }) => values.map(Math.abs));
  return {
    kind: 'chart',
    tolerance: isRound ? 1.5 : 0.02 * Math.max(...heights),
    series: series.map(({ name, values }) => ({
      name,
      points: values.map((value, at) => ({
        label: labels[at],
        value: isRound ? (100 * value) / total(values) : value,
      })),
    })),
  };
}
